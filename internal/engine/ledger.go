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
	records []Record
	// places finds each record in records.
	places map[recordKey]int
	seen   map[seenKey]bool
}

// Remember takes in what a command produced.
func (l *Ledger) Remember(records []Record, names []SeenName) {
	if l.seen == nil {
		l.seen, l.places = map[seenKey]bool{}, map[recordKey]int{}
	}
	for _, record := range records {
		key := recordKey{record.Caster, record.Kind, record.Number}
		if i, known := l.places[key]; known {
			l.records[i] = record
		} else {
			l.places[key], l.records = len(l.records), append(l.records, record)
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
	return &Ledger{records: slices.Clone(l.records), places: maps.Clone(l.places), seen: maps.Clone(l.seen)}
}

// WithoutNames returns the ledger's records alone. Players get this one, since
// the difference between a seen name and an unknown one could betray a secret.
func (l *Ledger) WithoutNames() *Ledger {
	if l == nil {
		return nil
	}
	records := &Ledger{}
	records.Remember(l.records, nil)
	return records
}

// Seen reports whether the campaign has met that name.
func (l *Ledger) Seen(noun string, name Name) bool {
	return l != nil && l.seen[seenKey{noun, name.key}]
}

// Records returns a caster's records, oldest first, removed ones included.
func (l *Ledger) Records(id CasterID) []Record {
	if l == nil {
		return nil
	}
	var records []Record
	for _, record := range l.records {
		if record.Caster == id {
			records = append(records, record)
		}
	}
	return records
}

// Records returns the caster's records, oldest first, removed ones included.
// Unless the command is marked ReadsRecords, they must not decide any state.
func (t *Turn) Records(c Sheet) []Record { return t.table.Ledger.Records(c.Identity().ID) }

// Keep writes a record for the caster, and returns its number. One with no
// number gets the next of its kind.
func (t *Turn) Keep(c Sheet, record Record) int {
	if !t.Explaining() {
		return 0
	}
	record.Caster = c.Identity().ID
	if record.Number == 0 {
		record.Number = 1
		for _, other := range append(t.Records(c), t.result.Records...) {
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
	if t.table.Ledger.Seen(noun, name) {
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
	if t.Explaining() && !t.table.Ledger.Seen(name.Noun, name.Name) && !slices.Contains(t.result.Names, name) {
		t.result.Names = append(t.result.Names, name)
	}
}
