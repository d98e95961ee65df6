// Copying the link of a figure, equation or exercise; and search results on the page that is open.

async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link.href);
    window.alert$.next("Link copied"); // the theme's notice
  } catch {
    location.hash = link.hash; // a page served over plain HTTP has no clipboard
    window.alert$.next("Copy the link from the address bar");
  }
}

// On a phone the theme locks the page under the search, and then puts it back where it was.
function showResult(link) {
  const search = document.getElementById("__search");
  if (search.checked) search.click(); // the theme closes it only if the address changes
  if (!document.body.hasAttribute("data-md-scrolllock")) return;
  const unlocked = new MutationObserver(() => {
    unlocked.disconnect();
    document.getElementById(link.hash.slice(1))?.scrollIntoView();
  });
  unlocked.observe(document.body, { attributeFilter: ["data-md-scrolllock"] });
}

addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.matches(".copy-link")) {
    event.preventDefault();
    copyLink(link);
  } else if (link.matches(".md-search-result__link") && link.pathname === location.pathname) {
    showResult(link);
  }
});
