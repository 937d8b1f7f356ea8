//! Prints the table of `docs/validation.md` and draws its chart: `cargo run --release --example validation`.

#[path = "../tests/it/theory.rs"]
mod theory;

use plotters::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let results = theory::results(10);
    println!("| Result | Exact | Simulated | 95% interval |\n|---|--:|--:|--:|");
    for (name, exact, [value, low, high]) in &results {
        let decimals = (4 - exact.log10().floor() as i32).clamp(1, 5) as usize;
        println!(
            "| {name} | {exact:.decimals$} | {value:.decimals$} | {low:.decimals$} to {high:.decimals$} |"
        );
    }

    let (font, blue, last) = (
        "DejaVu Sans, Verdana, sans-serif",
        RGBColor(0, 114, 178),
        results.len() as i32 - 1,
    );
    let area = SVGBackend::new("plots/validation.svg", (1200, 675)).into_drawing_area();
    area.fill(&WHITE)?;
    let rows = results
        .iter()
        .zip((0..=last).rev())
        .map(|((_, exact, estimate), row)| {
            estimate.map(|value| (100.0 * (value / exact - 1.0), row))
        });
    let reach = 1.1
        * rows
            .clone()
            .flatten()
            .map(|(gap, _)| gap.abs())
            .fold(0.0, f64::max);
    let mut chart = ChartBuilder::on(&area)
        .caption(
            "Simulated against exact, with 95% intervals",
            (font, 34, FontStyle::Bold),
        )
        .margin(24)
        .y_label_area_size(350)
        .x_label_area_size(60)
        .build_cartesian_2d(-reach..reach, -1..last + 1)?;
    let name = |row: &i32| {
        results
            .get((last - row) as usize)
            .map_or("", |result| result.0)
            .to_owned()
    };
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0)
        .bold_line_style(RGBColor(232, 232, 232))
        .label_style((font, 21))
        .y_labels(results.len() + 2)
        .y_label_formatter(&name);
    mesh.x_desc("Simulated minus exact (% of exact)").draw()?;
    chart.draw_series([PathElement::new([(0.0, -1), (0.0, last + 1)], BLACK)])?;
    chart.draw_series(
        rows.clone()
            .map(|[_, low, high]| PathElement::new([low, high], blue.stroke_width(3))),
    )?;
    chart.draw_series(rows.map(|[value, ..]| Circle::new(value, 6, blue.filled())))?;
    Ok(area.present()?)
}
