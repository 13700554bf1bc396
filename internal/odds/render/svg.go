package render

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spelltoll/spelltoll/internal/odds"
)

// Picture says how to draw a report.
type Picture struct {
	// Width is in pixels, 760 by default. Charts stack to fit it, so 340 suits a phone.
	Width int
	// Inline leaves out the paper and takes the page's text colour, so that the
	// picture suits a dark page as well as a light one.
	Inline bool
	// Bare leaves out the sentences above and below the charts, for a page that sets them itself.
	Bare bool
}

const frame = `<svg xmlns="http://www.w3.org/2000/svg" class="odds" role="img" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" font-family="system-ui, sans-serif" font-size="%[3]d" fill="currentColor"%[4]s>
<title>%[5]s</title>
%[6]s<g transform="translate(%[7]d %[7]d)">
%[8]s</g>
</svg>
`

// panel draws one chart at a given width.
type panel func(c *canvas, width float64)

// SVG draws the report. The picture has no styles or scripts, and users' text is escaped.
func SVG(w io.Writer, report *odds.Report, picture Picture) error {
	const usualWidth, narrowest, gutter = 760, 240, 20
	outer, margin := float64(max(cmp.Or(picture.Width, usualWidth), narrowest)), 24.0
	if picture.Inline {
		margin = 2
	}
	width := outer - 2*margin
	var summary []string
	for i := range report.Results {
		for _, sentence := range Summary(report, &report.Results[i]) {
			summary = append(summary, underVariant(&report.Results[i], sentence))
		}
	}
	var body canvas
	if !picture.Bare {
		body.paragraph(width, faint, report.Subject)
		for _, sentence := range summary {
			body.paragraph(width, bold, sentence)
		}
		body.height += gutter
	}
	for _, row := range panelRows(report, width) {
		top, each := body.height, (width+gutter)/float64(cap(row))
		for i, draw := range row {
			var part canvas
			draw(&part, each-gutter)
			body.place(float64(i)*each, top, &part)
		}
		body.height += gutter
	}
	if !picture.Bare {
		body.paragraph(width, faint, strings.Join(Footnotes(report), " "))
	}
	ink, paper := "", ""
	if !picture.Inline {
		ink, paper = ` color="#232830"`, `<rect width="100%" height="100%" fill="#fcfbf7"/>`+"\n"
	}
	_, err := fmt.Fprintf(w, frame, int(outer), int(body.height+2*margin), fontSize, ink, escape(strings.Join(summary, " ")), paper, int(margin), body.String())
	return err
}

// panelRows sets the charts out, the variants of one measure side by side. A row's capacity is its columns.
func panelRows(report *odds.Report, width float64) (rows [][]panel) {
	several := len(inQuestion(report)) > 1
	var panels []panel
	narrowest := 220.0
	switch first := &report.Results[0]; {
	case first.Best != nil:
		narrowest = width
		for i := range report.Results {
			panels = append(panels, bestPanel(&report.Results[i]))
		}
	case first.Timeline != nil:
		narrowest = 330
		for _, c := range courses(report) {
			panels = append(panels, coursePanel(c, several))
		}
	case first.Chance != nil:
		panels = []panel{chancePanel(report)}
	default:
		panels = tablePanels(report, several)
	}
	most, together := max(1, int(width/narrowest)), len(report.Results)
	if together == 1 {
		most, together = min(most, 2), max(1, len(panels))
	}
	together = max(1, min(together, len(panels)))
	bands := (together + most - 1) / most
	across := (together + bands - 1) / bands
	for group := range slices.Chunk(panels, together) {
		for row := range slices.Chunk(group, across) {
			rows = append(rows, append(make([]panel, 0, across), row...))
		}
	}
	return rows
}

// barRow is one bar of a chart, from 0 to its value.
type barRow struct {
	label, figure string
	value         float64
	colour        string
}

// bars adds a chart whose scale runs from low, which is 0 or less, to high.
func (c *canvas) bars(width float64, rows []barRow, low, high float64) {
	const thickness, space = 13, 8
	var labels, figures float64
	for _, row := range rows {
		labels, figures = max(labels, figureWidth(row.label)), max(figures, figureWidth(row.figure))
	}
	labels = min(labels, width*0.55)
	left := labels + space
	x := func(value float64) float64 { return left + (value-low)/max(high-low, 1e-12)*(width-left-figures-space) }
	c.rule(x(0), c.height+2, x(0), c.height+2+float64(len(rows))*lineHeight)
	for _, row := range rows {
		c.height += lineHeight
		c.text(labels, c.height-3, toRight, clipped(row.label, labels+1))
		if row.value != 0 {
			c.box(x(min(row.value, 0)), c.height-thickness-1, max(1, x(max(row.value, 0))-x(min(row.value, 0))), thickness, row.colour)
		}
		c.text(x(max(row.value, 0))+5, c.height-3, faint, row.figure)
	}
	c.height += 2
}

func tablePanels(report *odds.Report, several bool) (panels []panel) {
	tables := Tables(report)
	if open := slices.DeleteFunc(slices.Clone(tables), func(t Table) bool { return t.Certain() }); len(open) > 0 {
		tables = open
	}
	if len(report.Results) == 1 { // charts of like height share a row
		slices.SortStableFunc(tables, func(a, b Table) int { return cmp.Compare(len(b.Rows)/6, len(a.Rows)/6) })
	}
	for _, t := range tables {
		for i, column := range t.Columns {
			panels = append(panels, func(c *canvas, width float64) {
				heading := title(t.Caster, t.Measure, several)
				if column.Mean != nil {
					heading += ", mean " + Decimal(column.Mean)
				}
				c.paragraph(width, bold, heading)
				c.paragraph(width, faint, Variant(column.Result))
				rows := make([]barRow, len(t.Rows))
				for j, p := range column.P {
					if rows[j] = (barRow{t.Rows[j], "", float(p), palette[i%len(palette)]}); p.Sign() != 0 {
						rows[j].figure = Percent(p, column.Result.Runs)
					}
				}
				c.bars(width, rows, 0, t.tallest())
			})
		}
	}
	return panels
}

func chancePanel(report *odds.Report) panel {
	return func(c *canvas, width float64) {
		var rows []barRow
		for i, r := range report.Results {
			rows = append(rows, barRow{cmp.Or(Variant(&r), "chance"), Percent(r.Chance.P, r.Runs), float(r.Chance.P), palette[i%len(palette)]})
		}
		c.paragraph(width, bold, report.Results[0].Chance.Condition)
		c.bars(width, rows, 0, 1)
	}
}

func bestPanel(r *odds.Result) panel {
	return func(c *canvas, width float64) {
		var rows []barRow
		var low, high float64
		for _, choice := range r.Best.Choices {
			row := barRow{label: choice.Command, figure: worth(choice.Value), colour: palette[len(palette)-1]}
			if choice.Value != nil {
				row.value = float(choice.Value)
			}
			if choice.Command == r.Best.Move {
				row.figure, row.colour = row.figure+" best", palette[0]
			}
			rows, low, high = append(rows, row), min(low, row.value), max(high, row.value)
		}
		c.paragraph(width, bold, underVariant(r, "What each first move is worth"))
		c.bars(width, rows, low, high)
		c.height += lineHeight / 2
		c.paragraph(width, plain, Prospects(r.Best))
		c.height += lineHeight / 2
		c.paragraph(width, bold, policyHeading)
		for i := range r.Best.Policy {
			c.paragraph(width, plain, fmt.Sprintf("%d. %s", i+1, Rule(r.Best.Policy, i)))
		}
		c.paragraph(width, faint, Fidelity(r.Best))
	}
}
