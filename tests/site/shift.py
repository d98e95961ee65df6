"""How far a page's first screen moves while it loads, whatever the speed of the machine.

The browser's own score of layout shift depends on which frames it had time to draw. So this holds
the network back instead, and compares two layouts that have settled: the page without the files
that may come after it is first drawn, and the whole page.
"""

import re

# The theme's script stops the parser at the end of the body, so later scripts wait for it too.
LATE = re.compile(r"/bundle\.[^/]*js$|\.(woff2|svg|png)$")
TWO_FRAMES = "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
PRELOADED = "[...document.querySelectorAll('link[rel=preload]')].map((link) => link.href)"
NOTE_PLACES = r"""async () => {
  const early = [...document.fonts].filter((font) => !font.family.includes("KaTeX"));
  await Promise.all(early.map((font) => font.load()));
  for (const address of PRELOADED) {
    const [, family, italic] = address.match(/(KaTeX_\w+)-(Italic)?/);
    await document.fonts.load(`${italic ?? ""} 1em ${family}`);
  }
  await TWO_FRAMES;
  window.places = [...document.querySelectorAll("body *:not(tex-math *, svg *)")]
    .filter((node) => node.checkVisibility({ visibilityProperty: true }))
    .filter((node) => !getComputedStyle(node).display.startsWith("inline"))
    .map((node) => [node, node.getBoundingClientRect()])
    .filter(([, box]) => box.height && box.top < innerHeight && box.right > 0);
}""".replace("PRELOADED", PRELOADED).replace("TWO_FRAMES", TWO_FRAMES)
MOVED = """async () => {
  await document.fonts.ready;
  await TWO_FRAMES;
  return places.flatMap(([node, then]) => {
    const now = node.getBoundingClientRect();
    const pixels = Math.round(Math.hypot(now.top - then.top, now.left - then.left));
    const name = `<${node.localName}> ${node.textContent.trim().slice(0, 30)}`;
    return node.checkVisibility() && pixels > 2 ? [`${name} moves ${pixels} px`] : [];
  });
}""".replace("TWO_FRAMES", TWO_FRAMES)


class Gate:
    """Holds each request until the gate is opened to its address."""

    def __init__(self):
        self.held, self.admits = [], lambda url: False

    def meet(self, route):
        if self.admits(route.request.url):
            route.fallback()
        else:
            self.held.append(route)

    def open_to(self, admits):
        waiting, self.held, self.admits = self.held, [], admits
        for route in waiting:
            self.meet(route)


def moved_while_loading(page, address):
    """Load a served page, and list the blocks that its late files move by over two pixels.

    A font that the page preloads counts as early.
    """
    gate = Gate()
    page.route(LATE, gate.meet)
    page.goto(address, wait_until="commit")
    page.locator("script[src*='/bundle.']").wait_for(state="attached")
    preloaded = page.evaluate(PRELOADED)
    gate.open_to(lambda url: url in preloaded)
    page.evaluate(NOTE_PLACES)
    gate.open_to(lambda url: True)
    page.wait_for_load_state("networkidle")
    return page.evaluate(MOVED)
