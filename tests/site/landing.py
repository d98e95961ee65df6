"""Where a link must leave its target, as scripts for any browser."""

# Just under the header, or as near to it as the end of the page allows.
LANDED = """(target) => {
  const { top, height } = target.getBoundingClientRect();
  const atTheEnd = document.documentElement.scrollHeight - innerHeight - scrollY < 1;
  const shown = target.checkVisibility() && height > 0;
  return shown && top >= 40 && top < (atTheEnd ? innerHeight : 160);
}"""

# Follows the link of each figure, equation and exercise, and lists those that do not land.
LINK_FAULTS = """async () => {
  const faults = [];
  for (const link of document.querySelectorAll(".copy-link")) {
    const followed = new Promise((done) => addEventListener("hashchange", done, { once: true }));
    location.hash = link.hash;
    await followed;
    await new Promise((done) => setTimeout(done));
    const target = document.querySelector(link.hash);
    if (!(LANDED)(target)) faults.push([link.hash, target.getBoundingClientRect().top]);
  }
  return faults;
}""".replace("LANDED", LANDED)
