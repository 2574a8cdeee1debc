// Rewrites each time from the `when` filter in the reader's own zone (common/templatetags/times.py).
{
  const DAY = { day: "numeric", month: "short" };
  const CLOCK = { hour: "2-digit", minute: "2-digit" };
  const STYLES = {
    full: { ...DAY, year: "numeric", ...CLOCK },
    weekday: { weekday: "short", ...DAY, ...CLOCK },
    time: CLOCK,
    date: { ...DAY, year: "numeric" },
    month: { month: "short", year: "numeric" },
  };
  const formats = {};

  const rewrite = () => {
    for (const time of document.querySelectorAll("time[data-when]")) {
      const style = time.dataset.when;
      formats[style] = formats[style] || new Intl.DateTimeFormat("en-GB", STYLES[style]);
      const text = formats[style].format(new Date(time.dateTime));
      if (time.textContent !== text) time.textContent = text;
    }
  };

  rewrite();
  new MutationObserver(rewrite).observe(document.body, { childList: true, characterData: true, subtree: true });
}
