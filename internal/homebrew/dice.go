package homebrew

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// A throw is a rule's request for dice. A rule gets back the total, or only the
// band that it fell in: the throw explains itself, so a banded total never
// reaches Starlark, and cannot reach the state.
type throw struct {
	engine.Roll
	modifier int
	by       *caster
}

var notation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-?\d{0,9})d(\d{1,9}|%)(?:(kh|kl|>=)(-?\d{1,9}))?((?:[+-]{1,2}\d{1,15}){0,20})$`)
})

func (t *throw) parse(text string) error {
	match := notation().FindStringSubmatch(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if match == nil {
		return fmt.Errorf(`%q is not dice. Write them like "d20", "2d6+1", "4d6kh3", "2d20kl1" or "6d6>=5"`, text)
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // the pattern admits only a few digits
		return n
	}
	d := engine.D(number(cmp.Or(match[1], "1")), number(strings.Replace(match[2], "%", "100", 1)))
	n := number(match[4])
	if d.Count < 0 || match[1] == "-" || d.Sides < 1 || match[3] != "" && n < 1 {
		return fmt.Errorf("%s cannot be rolled. Hold its numbers up with max(), as in max(1, n)", text)
	}
	switch match[3] {
	case "kh":
		d.Keep = min(n, d.Count)
	case "kl":
		d.Keep = -min(n, d.Count)
	case ">=":
		d.Hits = n
	}
	t.Dice = d
	if match[5] != "" {
		terms := strings.NewReplacer("--", " ", "+-", " -", "-+", " -", "+", " ", "-", " -").Replace(match[5])
		for term := range strings.FieldsSeq(terms) {
			t.modifier += number(term)
		}
	}
	return nil
}

// throwOf reads the dice, their purpose and who rolls, with more arguments between.
func (r *run) throwOf(a arguments, more ...any) (*throw, error) {
	if !r.acting {
		return nil, fmt.Errorf("%s: dice are rolled only in a command, or as time passes", a.name)
	}
	t := &throw{by: r.actor}
	var dice string
	if err := a.unpack(slices.Concat([]any{"dice", &dice, "purpose", &t.Purpose}, more, []any{"by?", &t.by})...); err != nil {
		return nil, err
	}
	if err := t.parse(dice); err != nil {
		return nil, fmt.Errorf("%s: %w", a.name, err)
	}
	if err := t.Dice.Check(); err != nil && t.Dice.Count > 0 {
		// Too many dice come of a number that someone typed, so the file is not at fault.
		return nil, halt{engine.Invalid("%s", r.book.file.point(position(r.thread.CallStack()), err.Error()))}
	}
	t.For = t.by.sheet
	return t, nil
}

// explain says what was rolled: raw is what the dice show, and total includes the modifier.
func (r *run) explain(t *throw, raw, total fmt.Stringer, need string) error {
	if err := r.turn.Err(); err != nil {
		return halt{err}
	}
	if !r.turn.Explaining() {
		return nil
	}
	result := total.String()
	if t.modifier > 0 {
		result = fmt.Sprintf("%s + %d = %s", raw, t.modifier, total)
	} else if t.modifier < 0 {
		result = fmt.Sprintf("%s − %d = %s", raw, -t.modifier, total)
	}
	dice := t.Dice.String()
	if t.Dice.Count == 0 {
		dice = "no dice"
	}
	r.tell(t.by, "say", fmt.Sprintf("%s rolls %s (%s): %s%s.", t.by, dice, t.Purpose, result, need))
	return nil
}

func (r *run) roll(a arguments) (starlark.Value, error) {
	t, err := r.throwOf(a)
	if err != nil {
		return nil, err
	}
	raw := 0
	if t.Dice.Count > 0 {
		raw = r.turn.Sum(t.Roll)
	}
	return starlark.MakeInt(raw + t.modifier), r.explain(t, engine.Number(raw), engine.Number(raw+t.modifier), "")
}

// band returns how many of the ascending totals the throw reaches.
func (r *run) band(t *throw, need string, totals ...int) (int, error) {
	for i := range totals {
		totals[i] -= t.modifier
	}
	if t.Dice.Count == 0 {
		t.Cuts = totals
		return t.Band(0), r.explain(t, engine.Number(0), engine.Number(t.modifier), need)
	}
	band, shown := r.turn.Band(t.Roll, totals...)
	return band, r.explain(t, shown, shown.Plus(t.modifier), need)
}

func (r *run) check(a arguments) (starlark.Value, error) {
	var least, most starlark.Value
	t, err := r.throwOf(a, "at_least?", &least, "at_most?", &most)
	if err != nil {
		return nil, err
	}
	if (least == nil) == (most == nil) {
		return nil, errors.New("check: give either at_least = N or at_most = N")
	}
	target, err := storedNumber(cmp.Or(least, most))
	if err != nil {
		return nil, fmt.Errorf("check: %w", err)
	}
	cut, good, way, need := int(target), 1, "more", ""
	if most != nil {
		cut, good, way = cut+1, 0, "less"
	}
	if r.turn.Explaining() {
		t.Need = fmt.Sprintf("%s or %s", engine.Number(int(target)-t.modifier), way)
		need = fmt.Sprintf(", needing %s or %s", engine.Number(target), way)
	}
	band, err := r.band(t, need, cut)
	return starlark.Bool(band == good), err
}

func (r *run) rollOn(a arguments) (starlark.Value, error) {
	var table *starlark.Dict
	t, err := r.throwOf(a, "table", &table)
	if err != nil {
		return nil, err
	}
	var starts []int
	for key := range table.Entries() {
		start, err := storedNumber(key)
		if err != nil {
			return nil, fmt.Errorf("roll_on: each key is the lowest total of its row: %w", err)
		}
		starts = append(starts, int(start))
	}
	if len(starts) == 0 {
		return nil, errors.New("roll_on: the table has no rows")
	}
	slices.Sort(starts)
	band, err := r.band(t, "", slices.Clone(starts[1:])...)
	row, _, _ := table.Get(starlark.MakeInt(starts[band]))
	return row, err
}
