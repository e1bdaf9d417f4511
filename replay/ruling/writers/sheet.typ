// Sets sheet.json, which paper.py writes. Its strings are only ever shown: nothing here may call `eval`.

#let sheet = json("sheet.json")
#let (ink, faint, red, rule, paper) = ("#29231a", "#6d624d", "#9c2f25", "#cdbf9f", "#f7f1e1").map(rgb)
#let faces(first) = (first, "NanumBarunGothic", "DejaVu Sans")

#set document(title: sheet.title)
#set page(paper: "a4", margin: (x: 15mm, y: 13mm))
#set text(font: faces("Libertinus Serif"), fill: ink, lang: "en", region: "gb")
#set par(leading: 0.45em, spacing: 0.6em)
// A long word has no space to break at, and would run off the page.
#show regex("\\S{30,}"): it => it.text.clusters().map(box).join()

#let small = text.with(size: 0.88em, fill: faint)
#let part(title) = block(
  width: 100%, above: 0.95em, below: 0.45em, inset: (bottom: 0.25em), stroke: (bottom: 0.5pt + rule),
  text(weight: "bold", fill: red, title),
)
#let weighted(row, words) = if row.strong { strong(words) } else { words }

#let figures(rows) = grid(
  columns: (auto, auto, 1fr, auto), column-gutter: 0.7em, row-gutter: 0.45em, align: (left, right, left, right),
  ..rows.map(row => (weighted(row, row.label), strong(row.value), row.text, small(row.rule))).flatten(),
)

#let items(rows) = grid(
  columns: (auto, 1fr), column-gutter: 0.7em, row-gutter: 0.55em,
  ..rows.map(row => (if row.label == "" [•] else { strong(row.label) }, weighted(row, row.text))).flatten(),
)

#let body = {
  if sheet.view != "" { par(text(fill: red, weight: "bold", sheet.view)) }
  par(text(size: 1.8em, weight: "bold", sheet.title))
  par(small[#sheet.when · position #sheet.position])
  part("The question")
  par(text(size: 1.15em, sheet.question))
  if sheet.claims.len() > 0 {
    items(sheet.claims.map(claim => (label: claim.who, text: "“" + claim.text + "”", strong: false)))
  }
  block(width: 100%, above: 0.9em, fill: paper, inset: 0.7em, stroke: (left: 2.5pt + red), {
    par(text(size: 1.15em, weight: "bold", sheet.answer))
    for remark in sheet.remarks { par(remark) }
  })
  grid(columns: (1fr, 1fr), gutter: 1em, ..sheet.maps.enumerate().map(((number, map)) => {
    if map.svg != "" { block(below: 0.4em, box(stroke: 0.5pt + rule, image("map-" + str(number) + ".svg", width: 100%, height: 58mm, fit: "contain"))) }
    if map.svg != "" or map.stacks.join() != "" { par(small[*#map.title.* #map.stacks.join()]) }
  }))
  for section in sheet.sections {
    part(section.title)
    let half = calc.ceil(section.rows.len() / 2)
    if section.figures {
      grid(columns: (1fr, 1fr), gutter: 2em, figures(section.rows.slice(0, half)), figures(section.rows.slice(half)))
    } else if half > 0 { items(section.rows) }
    if section.note != "" { par(if section.figures { section.note } else { small(section.note) }) }
  }
  part("The verdict")
  par(sheet.verdict)
  part("The hash")
  par(text(font: "DejaVu Sans Mono", size: 0.8em, sheet.hash))
  par(small(sheet.check + " " + sheet.credit))
  if sheet.cut != "" { par(text(size: 0.88em, fill: red, sheet.cut)) }
}

// The largest type that fits. The words were cut to fit already, so scaling is only for unusually wide letters.
#layout(page => {
  let at(size) = block(width: page.width, breakable: false, text(size: size, body))
  let size = (10.5pt, 10pt, 9.5pt, 9pt, 8.5pt).find(size => measure(at(size)).height <= page.height)
  if size != none { at(size) } else {
    let factor = calc.min(1, page.height / measure(at(8pt)).height)
    place(top + left, scale(factor * 100%, origin: top + left, reflow: true, at(8pt)))
  }
})
