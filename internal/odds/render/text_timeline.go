package render

import (
	"fmt"
	"math"
	"strings"

	"github.com/spelltoll/spelltoll/internal/engine"
	"github.com/spelltoll/spelltoll/internal/terminal"
)

func (p *page) timeline() {
	const mostRows = 13
	all := courses(p.report)
	if all == nil {
		p.gap()
		p.say(engine.Plain, "No measure moves along the way.")
	}
	for _, c := range all {
		heading, rows := title(c.caster, c.measure, p.several), [][]string{{"", ""}}
		align := "llr"
		if c.numeric() {
			heading, align = heading+": the mean (●) and the middle 80% (─)", "llrl"
			rows[0] = append(rows[0], "mean", p.scale(&c))
		}
		for i := 0; i < len(c.values) && !c.numeric(); i++ {
			rows[0] = append(rows[0], reading(c.values[i]))
		}
		for _, at := range spaced(c.points, mostRows) {
			rows = append(rows, p.moment(&c, &at))
		}
		p.gap()
		p.say(terminal.Strong, underVariant(c.result, heading))
		p.grid(align, rows)
	}
}

func (p *page) plotWidth() int { return min(max(p.out.Width-42, 12), 48) }

func (p *page) scale(c *course) string {
	low, high := decimal(c.low), decimal(c.high)
	return low + strings.Repeat(" ", max(1, p.plotWidth()-terminal.Width(low+high))) + high
}

func (p *page) moment(c *course, at *point) []string {
	row := []string{at.label(), ""}
	if c.clockMoves() && at.Clock != nil {
		row[1] = at.Clock.String()
	} else if p.report.Plan && at.Line > 0 {
		row[1] = fmt.Sprintf("line %d", at.Line)
	}
	if !c.numeric() {
		for _, value := range c.values {
			if row = append(row, "–"); at.chanceOf(value) != nil {
				row[len(row)-1] = Percent(at.chanceOf(value).P, c.result.Runs)
			}
		}
		return row
	}
	column := func(x float64) int { return int(math.Round((x - c.low) / (c.high - c.low) * float64(p.plotWidth()-1))) }
	plot := []rune(strings.Repeat(" ", p.plotWidth()))
	for i := column(at.low); i <= column(at.high); i++ {
		plot[i] = '─'
	}
	plot[column(at.mean)] = '●'
	return append(row, decimal(at.mean), string(plot))
}
