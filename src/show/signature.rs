//! What tells maitre's reports and charts from anyone else's.

/// A chart's second line.
pub(crate) const IN_SVG: &str = "<!-- Drawn by maitre -->";
/// A whole text chunk: its length, its type, a keyword with its text, and the CRC-32 of all but the length.
const IN_PNG: &[u8] = b"\0\0\0\x0ftEXtSoftware\0maitre\xf4\x23\xeb\x44";
/// Where the header chunk of every PNG ends.
const AFTER_PNG_HEADER: usize = 33;
/// In a report's footer, before the version.
pub(super) const MADE_WITH: &str = "Made with maitre";
pub(super) const END_OF_REPORT: &str = "</footer>\n</main>\n</body>\n</html>\n";

pub(super) fn signed_svg(svg: &str) -> String {
    svg.replacen('\n', &format!("\n{IN_SVG}\n"), 1)
}

pub(super) fn signed_png(png: &[u8]) -> Vec<u8> {
    let (header, rest) = png.split_at(AFTER_PNG_HEADER);
    [header, IN_PNG, rest].concat()
}

pub(crate) fn is_in_png(png: &[u8]) -> bool {
    png.get(AFTER_PNG_HEADER..)
        .is_some_and(|rest| rest.starts_with(IN_PNG))
}

pub(crate) fn ends_report(text: &str) -> bool {
    let footer = text
        .strip_suffix(END_OF_REPORT)
        .and_then(|rest| rest.lines().last());
    footer.is_some_and(|footer| footer.contains(MADE_WITH))
}
