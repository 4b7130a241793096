// Lists what is wrong with the report's page as the browser shows it. It leaves the folds closed.
function faults(scheme, sideBySide) {
    const found = new Set();
    const all = selector => [...document.querySelectorAll(selector)];
    const root = document.documentElement;

    // WCAG 2's relative luminance, and its least contrast for text.
    const LEAST_CONTRAST = 4.5;
    const luminance = colour => {
        const [r, g, b] = colour.match(/[\d.]+/g).map(v => v / 255)
            .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b;
    };
    const background = element => {
        const colour = getComputedStyle(element).backgroundColor;
        return colour === "rgba(0, 0, 0, 0)" ? background(element.parentElement) : colour;
    };
    const checkWidth = state => {
        if (root.scrollWidth > root.clientWidth)
            found.add(`it scrolls sideways when ${state}`);
    };

    if (all("details[open]").length || all("figure").some(e => e.checkVisibility()))
        found.add("the details are not folded");
    if ((luminance(background(document.body)) < 0.5) !== (scheme === "dark"))
        found.add(`it is not ${scheme}`);
    if (all(".use td, .use th").some(e => e.scrollWidth > e.clientWidth))
        found.add("a cell overflows");
    for (const row of all(".use tbody tr")) {
        const cells = [...row.querySelectorAll("td")];
        const level = new Set(cells.map(e => e.getBoundingClientRect().top)).size === 1;
        const headed = row.closest("table").tHead.checkVisibility();
        if (sideBySide && !level)
            found.add("the boards are not side by side");
        if (!(level && headed) && !cells.every(e => e.querySelector(".who").checkVisibility()))
            found.add("a cell does not show its board");
    }
    checkWidth("folded");

    // The fields' folds are all alike, so the first and the last stand for them.
    const folds = all(".fold");
    const opened = [...all(".cards details"), ...folds.slice(0, 3), ...folds.slice(-1)]
        .flatMap(e => [e, ...e.querySelectorAll("details")]);
    opened.forEach(e => e.open = true);
    checkWidth("open");
    for (const element of all("body *")) {
        if (![...element.childNodes].some(n => n.nodeType === Node.TEXT_NODE && n.data.trim()) ||
            !element.checkVisibility())
            continue;
        const [low, high] = [getComputedStyle(element).color, background(element)]
            .map(luminance).sort((a, b) => a - b);
        if ((high + 0.05) / (low + 0.05) < LEAST_CONTRAST)
            found.add("some text is too faint");
    }
    opened.forEach(e => e.open = false);
    return [...found];
}
