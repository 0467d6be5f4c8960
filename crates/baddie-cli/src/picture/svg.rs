//! Writes a drawing as SVG.

use std::io::{self, Write};

use baddie_files::printable;

use super::drawing::{Drawing, Item, Point};

/// These all have the width that the layout assumes.
const FONTS: &str = "Hack, DejaVu Sans Mono, Menlo, Liberation Mono, monospace";
const ROUND: &str = r#"stroke-linecap="round" stroke-linejoin="round""#;

pub fn write(out: &mut impl Write, [width, height]: Point, title: &str, drawing: &Drawing) -> io::Result<()> {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONTS}" stroke="none">"#
    )?;
    writeln!(out, "<title>{}</title>", escaped(&printable(title)))?;
    drawing.items.iter().try_for_each(|item| write_item(out, item))?;
    writeln!(out, "</svg>")
}

fn write_item(out: &mut impl Write, item: &Item) -> io::Result<()> {
    match item {
        Item::Box { corner: [x, y], size: [width, height], radius: 0.0, colour } => writeln!(
            out,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}" shape-rendering="crispEdges"/>"#
        ),
        Item::Box { corner: [x, y], size: [width, height], radius, colour } => writeln!(
            out,
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius:.1}" fill="{colour}"/>"#
        ),
        Item::Polygon { points, colour } => {
            writeln!(out, r#"<polygon points="{}" fill="{colour}"/>"#, listed(points))
        }
        Item::Line { points, pen } => {
            let points = listed(points);
            let colour = pen.colour;
            let width = pen.width;
            write!(
                out,
                r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width:.1}" {ROUND}"#
            )?;
            if let Some([dash, gap]) = pen.dash {
                write!(out, r#" stroke-dasharray="{:.1} {:.1}""#, dash * width, gap * width)?;
            }
            writeln!(out, "/>")
        }
        Item::Text { start: [x, y], size, text, colour } => {
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{}</text>"#,
                escaped(text)
            )
        }
    }
}

fn listed(points: &[Point]) -> String {
    points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

/// For text that has no control characters. XML also forbids the last two code points of the plane.
fn escaped(text: &str) -> String {
    let allowed = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
