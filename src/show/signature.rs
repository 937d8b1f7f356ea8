//! What tells maitre's reports and charts from anyone else's.

/// A chart's second line.
pub(crate) const IN_SVG: &str = "<!-- Drawn by maitre -->";
/// A whole text chunk: its length, its type, a keyword with its text, and the CRC-32 of all but the length.
const IN_PNG: &[u8] = b"\0\0\0\x0ftEXtSoftware\0maitre\xf4\x23\xeb\x44";
/// Where the header chunk of every PNG ends.
const AFTER_PNG_HEADER: usize = 33;
/// In a report's footer, before the version.
pub(crate) const MADE_WITH: &str = "Made with maitre";

const END_OF_REPORT: &str = "</footer></main></body></html>";

pub(crate) fn signed_svg(svg: &str) -> String {
    svg.replacen('\n', &format!("\n{IN_SVG}\n"), 1)
}

pub(crate) fn signed_png(png: &[u8]) -> Vec<u8> {
    let (header, rest) = png.split_at(AFTER_PNG_HEADER);
    [header, IN_PNG, rest].concat()
}

pub(crate) fn is_in_png(png: &[u8]) -> bool {
    png.get(AFTER_PNG_HEADER..)
        .is_some_and(|rest| rest.starts_with(IN_PNG))
}

/// Line breaks between the tags do not count.
pub(crate) fn ends_report(text: &str) -> bool {
    let text = text.replace('\n', "");
    let footer = text
        .strip_suffix(END_OF_REPORT)
        .and_then(|rest| rest.rsplit('>').next());
    footer.is_some_and(|footer| footer.contains(MADE_WITH))
}
