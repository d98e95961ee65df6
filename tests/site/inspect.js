// Run in a page by the tests: lists what a reader would see as broken.
window.layoutFaults = () => {
  const faults = [];
  const visible = (selector) =>
    [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");

  for (const box of visible(".equation > div")) {
    if (box.scrollWidth > box.clientWidth + 1) faults.push(`${box.parentNode.id} is too wide`);
  }

  for (const table of visible("article table")) {
    const name = table.rows[0].textContent.trim();
    const sticksOut = table.getBoundingClientRect().right > page.clientWidth;
    const scrolls = table.scrollWidth > table.clientWidth + 1;
    if (sticksOut || scrolls) faults.push(`${name} is too wide`);
  }

  for (const button of visible(".md-code__button")) {
    const code = button.closest("pre").querySelector("code");
    const a = button.getBoundingClientRect();
    const edge = code.getBoundingClientRect().left + code.clientWidth; // the rest is scrolled away
    const covered = (b) =>
      Math.min(b.right, edge) > a.left + 1 &&
      b.left < a.right &&
      b.bottom > a.top + 1 &&
      b.top < a.bottom - 1;
    const text = document.createRange();
    text.selectNodeContents(code);
    if ([...text.getClientRects()].some(covered)) {
      faults.push(`a copy button covers ${code.textContent.slice(0, 40)}`);
    }
  }

  for (const svg of visible(".figure-art > svg")) {
    const name = svg.closest("figure")?.id;
    const frame = svg.getBoundingClientRect();
    const scale = frame.width / svg.viewBox.baseVal.width;
    const labels = [...svg.querySelectorAll("text")]
      .filter((text) => text.textContent.trim())
      .map((text) => [text, text.getBoundingClientRect()]);
    labels.forEach(([text, a], index) => {
      const label = `${name}: "${text.textContent}"`;
      const size = Number.parseFloat(getComputedStyle(text).fontSize) * scale;
      const slack = size / 4; // a text's box is taller than its letters
      if (size < 10) faults.push(`${label} is only ${size.toFixed(1)} px`);
      const outside = Math.max(
        frame.left - a.left,
        a.right - frame.right,
        frame.top - a.top - slack,
        a.bottom - frame.bottom - slack,
      );
      if (outside > 1) faults.push(`${label} is cut off`);
      for (const [other, b] of labels.slice(index + 1)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > slack) faults.push(`${label} overlaps "${other.textContent}"`);
      }
    });
  }
  return faults;
};

window.rawMarkup = () => {
  const article = document.querySelector("article")?.cloneNode(true);
  for (const node of article?.querySelectorAll("code, script, style, tex-math") ?? [])
    node.remove();
  return (
    article?.textContent.match(/\$\$|\$[^\s\d$][^$\n]*\$|\\[a-zA-Z]{2,}|\{\{|\{#|\{ ?\.\w/g) ?? []
  );
};

window.accessibilityFaults = async () => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({
    runOnly: tags,
    preload: false,
    resultTypes: ["violations"],
  });
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => `${id}: ${node.target}: ${node.any[0]?.message ?? ""}`),
  );
};
