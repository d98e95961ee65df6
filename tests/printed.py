"""Checks on a PDF that Chromium printed with an outline of its headings."""

import re


def letters(text):
    """Text with nothing left that a line break or a ligature could change."""
    return re.sub(r"[\W_]", "", text).replace("ﬁ", "fi").replace("ﬂ", "fl").replace("ﬀ", "ff")


def headings(outline):
    for entry in outline:
        yield from headings(entry) if isinstance(entry, list) else [entry]


def stranded_headings(pdf, footer_points=0):
    """The page number and title of each heading that is the last text on its page."""

    def body(page):
        pieces = []

        def keep(text, ctm, tm, *_):
            if tm[4] * ctm[1] + tm[5] * ctm[3] + ctm[5] > footer_points:  # its height on the page
                pieces.append(text)

        page.extract_text(visitor_text=keep)
        return "".join(pieces)

    # A heading starts a line, unlike the same words at the end of a sentence.
    lines = [list(filter(None, map(letters, body(page).splitlines()))) for page in pdf.pages]
    found = [(pdf.get_destination_page_number(h), h.title) for h in headings(pdf.outline)]
    return [
        (number + 1, title)
        for number, title in found
        if letters(title) in ("".join(lines[number][-1:]), "".join(lines[number][-2:]))
    ]
