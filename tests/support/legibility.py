"""What makes a page hard to read on a small screen, or with large text."""

SMALL_SCREENS = [(320, 568), (360, 640), (844, 390)]
USUAL_TEXT, LARGE_TEXT = 16, 28

# A name may be cut short or broken, since it can be one word of any width. The site's own words may not.
FAULTS = """(within) => {
    const faults = new Set();
    const { clientWidth, scrollWidth } = document.documentElement;
    if (scrollWidth > clientWidth) faults.add("the page scrolls sideways");
    const texts = document.createTreeWalker(document.querySelector(within), NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (texts.nextNode()) {
        const text = texts.currentNode;
        const around = [];
        for (let one = text.parentElement; one; one = one.parentElement) around.push(one);
        const shown = around[0].checkVisibility({ visibilityProperty: true, opacityProperty: true });
        const forScreenReaders = around.some((one) => one.offsetWidth === 1);
        if (!shown || forScreenReaders || around[0].closest("bdi, code, svg, [aria-hidden], #log")) continue;
        const frame = around.find((one) => getComputedStyle(one).overflowX !== "visible");
        const scrolls = frame && getComputedStyle(frame).overflowX === "auto";
        const edges = frame?.getBoundingClientRect() ?? { left: 0, right: clientWidth };
        for (const word of text.data.matchAll(/[\\p{L}\\d]+/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const boxes = [...range.getClientRects()].filter((box) => box.width);
            const name = word[0].length >= 15;
            const path = around.slice(0, 3).map((one) => one.id || one.className || one.tagName);
            const where = `“${word[0]}” in ${path}`;
            if (!name && boxes.at(-1)?.top > boxes[0]?.top) faults.add(`${where} is broken`);
            const outside = boxes.some((box) => box.left < edges.left - 1 || box.right > edges.right + 1);
            if (outside && !scrolls && !(name && frame)) faults.add(`${where} is cropped`);
        }
    }
    return [...faults];
}"""
COVERED_WHEN_FOCUSED = """() => [...document.querySelectorAll("main :is(a, button, input, select, summary)")]
    .filter((control) => {
        control.focus();
        if (document.activeElement !== control) return false;
        return ![...control.getClientRects()].some(({ left, top, width, height }) =>
            [0.1, 0.5, 0.9].some((down) =>
                control.contains(document.elementFromPoint(left + width / 2, top + height * down))));
    })
    .map((control) => `${control.outerHTML.slice(0, 80)} is covered when it has the focus`)"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def small_screens(page):
    """Puts the page on each small screen, with usual and then large text, and yields a name for each."""
    browser = page.context.new_cdp_session(page)
    for text in (USUAL_TEXT, LARGE_TEXT):
        browser.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        for width, height in SMALL_SCREENS:
            resize(page, width, height)
            yield f"{width}x{height}-{text}px"


def faults_in(page, within="body"):
    return page.evaluate(FAULTS, within)


def covered_when_focused(page):
    return page.evaluate(COVERED_WHEN_FOCUSED)
