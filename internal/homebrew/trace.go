package homebrew

import (
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// effects is all that a run did.
type effects struct {
	slots   []slotWrite
	entries []entryWrite
	tallies []tallyWrite
	// refusal, if there is one, is all that counts.
	refusal *refusal
}

type slotWrite struct {
	slot   int
	packed string
}

type tallyWrite struct {
	name string
	by   int
}

// A trace is a run being followed through a memo, or recorded for one.
type trace struct {
	on        bool
	questions []question
	answers   []string
	// rolls have been made, and the first used of them handed out. A rule that
	// starts over after the memo has failed it must get the same ones.
	rolls   []int
	used    int
	tallies []tallyWrite
	refusal *refusal
}

// note asks a question, and records it.
func (r *run) note(ask question) string {
	answer := ask(r)
	r.trace.questions, r.trace.answers = append(r.trace.questions, ask), append(r.trace.answers, answer)
	return answer
}

// noteRoll returns a total or, for a roll with cuts, a band.
func (r *run) noteRoll(roll engine.Roll, cuts []int, banded bool) int {
	roll.For = nil
	r.note(func(r *run) string {
		t := &r.trace
		if t.used == len(t.rolls) {
			mine, result := roll, 0
			if mine.For = r.actor.sheet; banded {
				result, _ = r.turn.Band(mine, cuts...)
			} else {
				result = r.turn.Sum(mine)
			}
			t.rolls = append(t.rolls, result)
		}
		t.used++
		return strconv.Itoa(t.rolls[t.used-1])
	})
	return r.trace.rolls[r.trace.used-1]
}

// effects returns what the run has done to the caster, unless a value cannot be kept.
func (c *caster) effects() (_ *effects, ok bool) {
	e := &effects{tallies: c.run.trace.tallies}
	for _, w := range c.entries {
		if c.values[w.slot] == nil { // or else the whole slot has taken its place
			e.entries = append(e.entries, w)
		}
	}
	for i, v := range c.values {
		if v == nil {
			continue
		}
		packed, err := appendValue(c.run.buffer[:0], v, 0)
		if err != nil {
			return nil, false
		}
		if !slices.Contains(c.asked, i) || string(packed) != c.was.slot(i) {
			e.slots = append(e.slots, slotWrite{i, string(packed)})
		}
	}
	return e, true
}

func (e *effects) apply(r *run) error {
	if e.refusal != nil {
		return e.refusal.raise(r)
	}
	for _, w := range e.slots {
		r.actor.values[w.slot], _ = readValue(w.packed, &r.dicts)
	}
	r.actor.entries = e.entries
	for _, w := range e.tallies {
		r.turn.Tally(r.actor.sheet, w.name, w.by)
	}
	return nil
}

// isScalar reports whether a value is one that cannot be changed in place.
func isScalar(v starlark.Value) bool {
	switch v.(type) {
	case starlark.NoneType, starlark.Bool, starlark.Int, starlark.String:
		return true
	}
	return false
}
