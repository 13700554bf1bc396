package sheets

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// roster is a table of casters, whose columns are the flags of add.
type roster struct {
	*table
	rules       *engine.RuleSet
	columns     []*engine.Param
	takesSpells bool
}

const mostColumns = 500

func readRoster(file string, text []byte, rules *engine.RuleSet, others []*engine.RuleSet) (*party, error) {
	if len(text) > MaxRosterSize {
		return nil, engine.Invalid("%s is past the limit of %d MiB for a roster.", file, MaxRosterSize>>20)
	}
	known := headingsOf(rules)
	t, err := readTable(file, string(text), known.score)
	switch {
	case err != nil:
		return nil, err
	case t == nil:
		return nil, engine.Invalid("%s is not a roster, since no row has the heading \"name\". A roster of %s is CSV or TSV, with columns from: %s. For a script, use play.",
			file, rules.Name, strings.Join(known.names(), ", "))
	case len(t.rows) == 0:
		return nil, engine.Invalid("%s is the heading, and no caster follows it.", t.rowPlace(t.heading))
	case len(t.heading.cells) > mostColumns:
		return nil, engine.Invalid("%s has more than %d columns, which is the limit.", t.rowPlace(t.heading), mostColumns)
	}
	learn, prepare := spellCommands(rules)
	r := &roster{t, rules, known.of(t.heading.cells), learn != nil || prepare != nil}
	if err := r.checkColumns(others); err != nil {
		return nil, err
	}
	p := &party{kind: Roster, leftOut: r.unusedColumns()}
	for _, row := range t.rows {
		if strings.HasPrefix(row.cells[0], "#") && !slices.ContainsFunc(row.cells[1:], isFilled) {
			p.leftOut = append(p.leftOut, fmt.Sprintf("row %d, which is a comment", row.number))
			continue
		}
		characters, err := r.characters(row)
		if err != nil {
			return nil, err
		}
		if p.characters = append(p.characters, characters...); len(p.characters) > engine.MaxCasters {
			return nil, tooManyCasters(file)
		}
	}
	return p, nil
}

// characters reads a row, which with a count is several casters.
func (r *roster) characters(row row) (_ []*character, err error) {
	c, count := &character{place: r.rowPlace(row)}, 0
	for i, p := range r.columns {
		switch cell := r.cell(row, i); {
		case p == nameColumn && cell.text == "":
			return nil, engine.Invalid("%s: the name is missing. Give one, or remove the row.", cell.place)
		case p == nameColumn:
			if c.name, err = engine.ParseName(cell.text); err != nil {
				return nil, fmt.Errorf("%s: %w", cell.place, err)
			}
		case p == nil, isBlank(cell.text, p):
		case p == spellsColumn:
			if r.takesSpells {
				c.list = cell
			}
		default:
			value, err := parseCell(cell.text, p)
			switch {
			case err != nil:
				return nil, fmt.Errorf("%s: %w", cell.place, err)
			case p.Name == "count":
				count = int(value.Number)
			default:
				c.sheet = append(c.sheet, flag{name: p.Name, value: value.Word, onlyNew: p.Name == "like"})
			}
		}
	}
	return numbered(c, count)
}

// numbered names the copies itself, where add --count would make new ones at each import.
func numbered(c *character, count int) (copies []*character, err error) {
	if count <= 1 {
		return []*character{c}, nil
	}
	for number := range count {
		one := *c
		one.sheet = slices.Clone(c.sheet)
		if one.name, err = engine.ParseName(fmt.Sprintf("%s %d", c.name, number+1)); err != nil {
			return nil, fmt.Errorf("%s: %w", c.place, err)
		}
		copies = append(copies, &one)
	}
	return copies, nil
}

// isBlank reports whether a cell is one of the ways to write nothing.
func isBlank(text string, p *engine.Param) bool {
	text = strings.ToLower(text)
	return !slices.Contains(p.Choices, text) && slices.Contains([]string{"", "-", "–", "—", "n/a", "none", "null"}, text)
}

// parseCell reads a flag's value, or a spreadsheet's way to write it: a ticked box, or 3.00 for 3.
func parseCell(text string, p *engine.Param) (engine.Value, error) {
	if p.Kind == engine.KindDuration { // only the command knows the rule set's units
		return engine.Value{Word: text}, nil
	}
	if p.Kind == engine.KindSwitch && slices.Contains([]string{"x", "X", "✓", "✔"}, text) {
		text = "on"
	}
	value, err := p.Parse(text)
	// Three zeros are left alone: 1,000 may be one or a thousand.
	for _, zeros := range []string{".0", ".00", ",0", ",00"} {
		if whole, cut := strings.CutSuffix(text, zeros); cut && err != nil {
			if value, wrong := p.Parse(whole); wrong == nil {
				return value, nil
			}
		}
	}
	return value, err
}
