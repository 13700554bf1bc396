package engine

import (
	"maps"
	"slices"
)

// Record is words that a campaign keeps about a caster, such as a corruption.
// Words are not state: records live beside the world, and odds never see them.
type Record struct {
	Caster CasterID `json:"caster"`
	// Kind and Number identify it among the caster's. Keeping it again replaces it.
	Kind   string `json:"kind"`
	Number int    `json:"number"`
	// Title is what players always know: that there is one, and where it came from.
	Title string `json:"title"`
	// Text reaches players only when it is neither Pending nor Secret.
	Text    string `json:"text"`
	Pending bool   `json:"pending,omitempty"`
	Secret  bool   `json:"secret,omitempty"`
	Removed bool   `json:"removed,omitempty"`
	// Facts are the rule set's own notes, such as the spell's level.
	Facts map[string]string `json:"facts,omitempty"`
}

// SeenName is a name that a command brought into the campaign.
type SeenName struct {
	Noun string `json:"noun"`
	Name Name   `json:"name"`
}

type seenKey struct{ noun, key string }

type recordKey struct {
	caster CasterID
	kind   string
	number int
}

// Ledger is what a campaign remembers beside its world: records, and the names
// that it has seen. It grows with history, so it is no part of an entry's state.
// A nil Ledger is an empty one that can only be read.
type Ledger struct {
	records map[CasterID][]Record
	// places finds each record among its caster's.
	places map[recordKey]int
	seen   map[seenKey]bool
}

// Remember takes in what a command produced.
func (l *Ledger) Remember(records []Record, names []SeenName) {
	if l.seen == nil {
		l.records, l.places, l.seen = map[CasterID][]Record{}, map[recordKey]int{}, map[seenKey]bool{}
	}
	for _, record := range records {
		key, own := recordKey{record.Caster, record.Kind, record.Number}, l.records[record.Caster]
		if i, known := l.places[key]; known {
			own[i] = record
		} else {
			l.places[key], l.records[record.Caster] = len(own), append(own, record)
		}
	}
	for _, name := range names {
		l.seen[seenKey{name.Noun, name.Name.key}] = true
	}
}

// Clone returns a ledger that can change apart from this one.
func (l *Ledger) Clone() *Ledger {
	if l == nil {
		return &Ledger{}
	}
	clone := &Ledger{maps.Clone(l.records), maps.Clone(l.places), maps.Clone(l.seen)}
	for id, own := range clone.records {
		clone.records[id] = slices.Clone(own)
	}
	return clone
}

// WithoutNames returns the ledger's records alone, only to be read. Players get this
// one, since the difference between a seen name and an unknown one could betray a secret.
func (l *Ledger) WithoutNames() *Ledger {
	if l == nil {
		return nil
	}
	return &Ledger{records: l.records}
}

// Seen reports whether the campaign has met that name.
func (l *Ledger) Seen(noun string, name Name) bool {
	return l != nil && l.seen[seenKey{noun, name.key}]
}

// Records returns a caster's records, oldest first, removed ones included. They are not to be changed.
func (l *Ledger) Records(id CasterID) []Record {
	if l == nil {
		return nil
	}
	return slices.Clip(l.records[id])
}

// Standing returns a copy of a caster's records, less those that were removed.
func (l *Ledger) Standing(id CasterID) []Record {
	return slices.DeleteFunc(slices.Clone(l.Records(id)), func(r Record) bool { return r.Removed })
}

func (t *Turn) ledger() *Ledger {
	if recall := t.table.Recall; recall != nil {
		ledger, err := recall()
		t.table.Ledger, t.table.Recall = ledger, nil
		t.fail(err)
	}
	return t.table.Ledger
}

// Records returns the caster's records, as [Ledger.Records] does. Unless the
// command is marked ReadsRecords, they must not decide any state.
func (t *Turn) Records(c Sheet) []Record { return t.ledger().Records(c.Identity().ID) }

// Keep writes a record for the caster, and returns its number. One with no
// number gets the next of its kind.
func (t *Turn) Keep(c Sheet, record Record) int {
	if !t.Explaining() {
		return 0
	}
	record.Caster = c.Identity().ID
	if record.Number == 0 {
		record.Number = 1
		for _, other := range slices.Backward(t.Records(c)) {
			if other.Kind == record.Kind {
				record.Number = other.Number + 1
				break
			}
		}
		for _, other := range t.result.Records {
			if other.Caster == record.Caster && other.Kind == record.Kind {
				record.Number = max(record.Number, other.Number+1)
			}
		}
	}
	t.result.Records = append(t.result.Records, record)
	return record.Number
}

// Missing returns the error for a name that is not among the known ones. It is
// a refusal if the campaign has met the name before, and otherwise an input
// error. The owner is the caster who lacks the thing, or nil.
func (t *Turn) Missing(owner Sheet, noun string, name Name, known []string) *Error {
	fault := BadInput
	if t.ledger().Seen(noun, name) {
		fault = Refused
	}
	if owner == nil {
		return Fail(fault, "There is no %s %q.%s", noun, name, Suggestion(name.text, known))
	}
	return Fail(fault, "%s has no %s %q.%s", owner, noun, name, Suggestion(name.text, known))
}

// Introduced returns the names that the call brings into a campaign.
func (c *Call) Introduced() []SeenName {
	var names []SeenName
	for _, given := range c.Args {
		for _, value := range given.Values {
			if given.Param.Introduces && !value.Name.IsZero() {
				names = append(names, SeenName{given.Param.Noun, value.Name})
			}
		}
	}
	return names
}

func (t *Turn) introduce(name SeenName) {
	if t.Explaining() && !t.ledger().Seen(name.Noun, name.Name) && !slices.Contains(t.result.Names, name) {
		t.result.Names = append(t.result.Names, name)
	}
}
