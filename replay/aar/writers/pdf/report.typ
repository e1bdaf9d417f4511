// Sets report.json. Its strings are only ever shown: nothing here may call `eval`.

#let report = json("report.json")
// The figures that float, by index, and whether this is only a trial to find the next one. See floats.py.
#let (floating, trial) = json("floats.json")
#let (ink, faint, red, rule, paper) = ("#29231a", "#6d624d", "#9c2f25", "#cdbf9f", "#f7f1e1").map(rgb)
#let faces(first) = (first, (name: "Noto Sans CJK SC", covers: regex("\\p{Han}")), "NanumBarunGothic", "DejaVu Sans", "Noto Emoji")
#let sans = text.with(font: faces("DejaVu Sans"))

#set document(title: report.title)
#set text(font: faces("Libertinus Serif"), size: 11pt, fill: ink, lang: "en", region: "gb")
#set par(leading: 0.6em, spacing: 0.95em)
#let (text-top, text-bottom, text-width) = (22mm, 273mm, 166mm)
#set page(paper: "a4", margin: (x: 22mm, top: text-top, bottom: 297mm - text-bottom), footer: context {
  if here().page() > 1 {
    set text(size: 9pt, fill: faint)
    let title = box(height: 1em, width: 100%, clip: true, inset: (top: 0.15em), emph(report.title))
    grid(columns: (1fr, auto), gutter: 2em, align: horizon, title, counter(page).display("1 of 1", both: true))
  }
})

#show heading: set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 1): it => block(
  width: 100%, above: 2em, sticky: true, inset: (bottom: 6pt), stroke: (bottom: 0.8pt + red),
  text(size: 19pt, fill: red, it.body),
)
#show heading.where(level: 2): set text(size: 14.5pt)
#show heading.where(level: 3): set text(size: 11.5pt, fill: faint)
#show link: set text(fill: red)
#show raw: set text(font: faces("DejaVu Sans Mono"), size: 8.5pt)
#show figure: set block(above: 1.2em, below: 1.3em)
#show figure.caption: set text(size: 9.5pt, style: "italic", fill: faint)
#show outline.entry.where(level: 1): set text(weight: "bold")

// A hash or an address has no space to break at, and would run off the page.
#let unbroken = regex("\\S{40,}")
#let wrapped(words) = if type(words) == str and not words.contains(unbroken) { words } else {
  show unbroken: it => {
    let letters = it.text.clusters().map(box).join()
    if it.text.len() < 80 { box(letters) } else { letters }
  }
  words
}

#let spans(parts) = for span in parts {
  let shown = wrapped(if span.code { raw(span.text) } else { span.text })
  if span.bold { shown = strong(shown) }
  if span.italic { shown = emph(shown) }
  // Typst refuses a longer address.
  if span.link == none or span.link.len() > 8000 { shown } else { link(span.link, shown) }
}

#let tabled(part) = {
  let longest(column) = calc.max(0, ..part.rows.map(row => row.at(column).len()))
  // Short columns take what they need, and those of sentences share the rest.
  let widths = range(part.columns.len()).map(longest).map(most => if most > 16 { calc.sqrt(most) * 1fr } else { auto })
  let narrow = part.rows.len() > 100 and range(part.columns.len()).map(longest).sum() < 75
  show: it => if narrow { columns(2, gutter: 6mm, it) } else { it }
  set text(size: if narrow { 8pt } else { 9pt }, number-width: "tabular")
  set par(leading: 0.45em)
  set table.cell(breakable: part.rows.flatten().any(cell => cell.len() > 600))
  show table: set block(breakable: part.rows.len() > 3 or part.rows.flatten().sum(default: "").len() > 600)
  table(
    columns: widths,
    inset: (x: if narrow { 2.5pt } else { 4pt }, y: 3.3pt),
    stroke: (_, y) => (bottom: if y == 0 { 0.8pt + ink } else { 0.3pt + rule }),
    fill: (_, y) => if y == 0 { paper },
    table.header(..part.columns.map(strong)),
    ..part.rows.enumerate().map(((index, row)) => row.map(wrapped).map(cell => if index in part.strong { strong(cell) } else { cell })).flatten(),
  )
}

// A map is as wide as the text, at which its type is 6 points or more. A chart is small enough that one with a heading
// leaves less than a third of a page.
#let pictured(part) = context {
  let height = if part.tallness == none { measure(image(part.file, width: text-width)).height } else { text-width * part.tallness }
  let tallest = if part.chart { 56mm } else if part.tallness == none { 143mm } else { 180mm }
  let scale = calc.min(1, calc.max(tallest / height, if part.chart { 0.75 } else { 0 }))
  figure(
    numbering: none,
    caption: if part.caption != "" { wrapped(part.caption) },
    if trial { block(height: height * scale) } else { sans(image(part.file, width: 100% * scale, alt: part.caption)) },
  )
}

#let shown(part) = if part.kind == "heading" {
  heading(level: part.level, wrapped(part.text))
} else if part.kind == "paragraph" {
  par(spans(part.spans))
} else if part.kind == "items" {
  (if part.numbered { enum } else { list })(..part.items.enumerate().map(((index, item)) => {
    spans(item)
    part.under.at(str(index), default: ()).map(shown).join()
  }))
} else if part.kind == "verbatim" {
  block(width: 100%, fill: paper, inset: 7pt, wrapped(raw(part.text, block: true)))
} else if part.kind == "aside" {
  let note = {
    let by = (part.author, part.mark).filter(word => word != "").join("  ")
    block(sticky: true, below: 0.7em, sans(size: 8pt, weight: "bold", fill: red, wrapped(by)))
    part.blocks.map(shown).join()
  }
  // A short note is kept whole, or a floating map could come between its lines.
  context block(
    width: 100%, fill: paper, stroke: (left: 2pt + red), inset: (x: 10pt, y: 8pt),
    breakable: measure(note, width: text-width).height > 30mm, note,
  )
} else if part.kind == "table" {
  tabled(part)
} else {
  pictured(part)
}

#line(length: 22mm, stroke: 3pt + red)
#block(above: 1.5em, below: 1.3em, text(size: 25pt, weight: "bold", par(leading: 0.4em, wrapped(report.title))))
#text(size: 14pt, style: "italic", fill: faint, wrapped(report.subtitle))
#block(width: 100%, above: 1.6em, inset: (y: 10pt), stroke: (y: 0.6pt + rule), grid(
  columns: (auto, 1fr), column-gutter: 1.4em, row-gutter: 0.7em,
  ..report.facts.map(((name, value)) => (text(fill: faint, smallcaps(name)), wrapped(value))).flatten(),
))
#if report.blocks.any(part => part.kind == "heading") {
  show outline.entry: set text(size: 9.5pt)
  show outline.entry: set block(above: 0.48em)
  outline(title: [Contents], depth: 2, indent: 1.2em)
  v(1em)
}

#let last-figure = report.blocks.map(part => part.kind).enumerate().rev().find(((_, kind)) => kind == "figure")
#for (index, part) in report.blocks.enumerate() {
  // What follows the last figure cannot move one, except by its lines in the contents.
  if trial and index > last-figure.first() and part.kind != "heading" { continue }
  // A figure that is the first thing under a heading stays there.
  if part.kind != "figure" or (index > 0 and report.blocks.at(index - 1).kind == "heading") {
    shown(part)
  } else if index in floating {
    place(top, float: true, block(width: 100%)[#pictured(part)#metadata(none) <filled>])
  } else {
    // Unless it is placed, the mark goes to the next page with the figure.
    place[#metadata(none) <filled>]
    place.flush()
    pictured(part)
    [#metadata(index) <in-place>]
  }
}

// Whether a figure was pushed to a later page, and left nearly a third of a page blank on the way.
#let leaves-gap(mark) = {
  let filled = query(selector(<filled>).before(mark.location())).map(one => one.location().position())
  let blank(page) = text-bottom - calc.max(text-top, ..filled.filter(at => at.page == page).map(at => at.y))
  range(filled.last().page, mark.location().page()).any(page => blank(page) > (text-bottom - text-top) * 0.31)
}
#if trial {
  context {
    let first = query(<in-place>).find(leaves-gap)
    [#metadata(if first != none { first.value }) <next-float>]
  }
}
