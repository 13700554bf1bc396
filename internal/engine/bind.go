package engine

import "fmt"

// bind settles the arguments that depend on the world: casters and durations.
func (t *Turn) bind(args Args) error {
	for _, given := range args {
		if kind := given.Param.Kind; kind == KindCaster || kind == KindDuration {
			start := len(t.values)
			t.values = append(t.values, given.Values...)
			given.Values = t.values[start:]
			for i := range given.Values {
				if err := t.bindValue(given.Param, &given.Values[i]); err != nil {
					return err
				}
			}
		}
		t.args = append(t.args, given)
	}
	return nil
}

func (t *Turn) bindValue(p *Param, value *Value) error {
	if p.Kind == KindDuration {
		length, err := value.Span.length(t)
		if err != nil {
			return fmt.Errorf("%s: %w", p, err)
		}
		value.Number = int64(length)
		return nil
	}
	sheet, err := t.find(value)
	if err != nil {
		return err
	}
	c := sheet.Identity()
	value.Word, value.Name, value.Number = c.Name.text, c.Name, int64(c.ID)
	return nil
}

// find prefers the id of a replayed call to its name, which may have changed.
func (t *Turn) find(value *Value) (Sheet, error) {
	w := t.before
	if t.table.Player {
		w = w.WithoutHidden()
	}
	if sheet := w.Caster(CasterID(value.Number)); sheet != nil {
		return sheet, nil
	}
	if i := Index(w.Casters, value.Name, NameOf); i >= 0 {
		return w.Casters[i], nil
	}
	return nil, w.missing(value.Name, t.ledger())
}
