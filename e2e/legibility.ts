/**
 * The texts under `main` that a reader cannot see whole: cut off by a box around them, squeezed to nothing,
 * off the page's side, or broken inside a short word. Prose that a closed row shortens on purpose is left out.
 */
export const illegibleTexts = (page) =>
  page.evaluate(() => {
    const SHORT_WORD = 24;
    const ON_PURPOSE =
      '.visually-hidden, .table-sizer, .text-elided, .grid-head, .report-index, .problems, .header-failures span, .value-long, .value-output';
    const faults = [];
    const walker = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const [text, holder] = [node.data.trim(), node.parentElement];
      if (text === '' || holder.closest(ON_PURPOSE)) continue;
      // A space before or after the text may rightly be on another line.
      range.setStart(node, node.data.indexOf(text));
      range.setEnd(node, range.startOffset + text.length);
      const box = range.getBoundingClientRect();
      if (box.width === 0 || !holder.checkVisibility({ visibilityProperty: true, opacityProperty: true })) {
        if (holder.closest('[role=cell], h1, h2, dd')) faults.push(`hidden: ${text}`);
        continue;
      }
      if (box.left < 0 || box.right > innerWidth) faults.push(`off the page: ${text}`);
      for (let outer = holder; outer !== document.body; outer = outer.parentElement) {
        const { overflowX, overflowY } = getComputedStyle(outer);
        const edge = outer.getBoundingClientRect();
        const isCutAtSide =
          overflowX !== 'visible' && (box.left < edge.left - 1 || box.right > edge.right + 1);
        const isCutBelow = ['hidden', 'clip'].includes(overflowY) && box.bottom > edge.bottom + 1;
        if (isCutAtSide || isCutBelow) faults.push(`clipped: ${text}`);
      }
      const lines = new Set([...range.getClientRects()].map(({ top }) => top));
      if (text.length <= SHORT_WORD && /^[\w.]+$/.test(text) && lines.size > 1)
        faults.push(`broken: ${text}`);
    }
    return faults;
  });
