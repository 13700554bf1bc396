package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spelltoll/spelltoll/internal/campaign"
	"github.com/spelltoll/spelltoll/internal/engine"
	"github.com/spelltoll/spelltoll/internal/terminal"
)

func (inv *invocation) showStatus(s *campaign.Status) error {
	if inv.json {
		return inv.printJSON(struct {
			scriptLine
			campaign.StatusReport
		}{inv.scriptLine(), s.Report()})
	}
	p := inv.out
	p.Text("", terminal.Strong, fmt.Sprintf("%s (%s), %s", s.Campaign, s.Rules.Name, s.Clock))
	if len(s.Casters) == 0 {
		p.Text("", engine.Plain, "There are no casters yet. Add one, as in: spelltoll "+s.Rules.Command("add").Examples[0])
		return nil
	}
	p.Line()
	p.Table(partyTable(s.Casters))
	if len(s.Overview) > 0 {
		p.Line()
	}
	for _, note := range s.Overview {
		printNote(p, note)
	}
	for _, c := range s.Casters {
		if s.Single || len(c.Card.Notes)+len(c.Risks)+len(c.Records) > 0 {
			p.Line()
			printCaster(p, c, s.Single)
		}
	}
	return nil
}

// partyTable has a row for each caster, and a column for each gauge and stat that any has.
func partyTable(casters []*campaign.CasterStatus) (header []string, rows [][]terminal.Cell) {
	const gaugeWidth = 6
	var states, gauges, stats []string
	cells := make([]map[string]terminal.Cell, len(casters))
	for i, c := range casters {
		cells[i] = map[string]terminal.Cell{}
		put := func(columns *[]string, label string, cell terminal.Cell) {
			if cells[i][label] = cell; !slices.Contains(*columns, label) {
				*columns = append(*columns, label)
			}
		}
		if c.Card.Condition != "" {
			put(&states, "state", terminal.Cell{Text: c.Card.Condition, Tone: c.Card.Tone})
		}
		for _, g := range c.Card.Gauges {
			text := fmt.Sprintf("%s %s/%d", terminal.Bar(g.Value, g.Max, gaugeWidth), engine.Number(g.Value), g.Max)
			put(&gauges, g.Label, terminal.Cell{Text: text, Tone: g.Tone})
		}
		for _, stat := range c.Card.Stats {
			put(&stats, stat.Label, terminal.Cell{Text: stat.Value, Tone: stat.Tone})
		}
	}
	columns := slices.Concat(states, gauges, stats)
	for i, c := range casters {
		row := []terminal.Cell{{Text: c.Name.String(), Tone: terminal.Strong}}
		for _, label := range columns {
			row = append(row, cells[i][label])
		}
		rows = append(rows, row)
	}
	return append([]string{"caster"}, columns...), rows
}

func printCaster(p *terminal.Printer, c *campaign.CasterStatus, alone bool) {
	heading := c.Name.String()
	switch {
	case c.Hidden:
		heading += " (hidden)"
	case c.NPC:
		heading += " (NPC)"
	}
	p.Text("", terminal.Strong, heading)
	if alone {
		printSheet(p, c)
	}
	for _, note := range c.Card.Notes {
		printNote(p, note)
	}
	rows := make([][]terminal.Cell, len(c.Risks))
	for i, risk := range c.Risks {
		outcome := terminal.Cell{Text: campaign.DescribeChances(risk.Chances), Tone: risk.Tone}
		if risk.Blocked != "" {
			outcome = terminal.Cell{Text: risk.Blocked, Tone: engine.Aside}
		}
		rows[i] = []terminal.Cell{{Text: risk.Label}, {Text: risk.Detail, Tone: risk.Tone}, outcome}
	}
	p.List("  ", rows)
	if older := len(c.Records) - recordsInParty; older > 0 && !alone {
		p.Text("  * ", engine.Aside, fmt.Sprintf("%d earlier: status %s", older, engine.Quote(c.Name.String())))
		printRecords(p, c.Records[older:])
	} else {
		printRecords(p, c.Records)
	}
}

// recordsInParty is how many of a caster's records the whole party's status has room for.
const recordsInParty = 5

func printNote(p *terminal.Printer, note engine.Note) {
	if note.Secret {
		note.Text = secretTag + note.Text
	}
	p.Marked("", note.Tone, note.Text)
}

func printSheet(p *terminal.Printer, c *campaign.CasterStatus) {
	var fields []string
	for _, field := range c.Sheet {
		if text := field.String(); text != "" {
			fields = append(fields, text)
		}
	}
	if fields != nil {
		p.Marked("", engine.Aside, "Sheet: "+strings.Join(fields, ", ")+".")
	}
}

func printRecords(p *terminal.Printer, records []engine.Record) {
	for _, record := range records {
		text := fmt.Sprintf("%s %d: %s", record.Kind, record.Number, strings.TrimSuffix(record.Title, "."))
		if record.Pending {
			text += " [suggested]"
		}
		if record.Secret {
			text += " [secret]"
		}
		p.Text("  * ", engine.Plain, text+". "+record.Text)
	}
}
