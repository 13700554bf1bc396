package engine

import (
	"slices"
	"strconv"
)

var (
	recordNumber = Int(Param{Name: "number", Place: OptionalWord, Min: 1, Help: "which one; the latest, if left out"})
	acceptRecord = Switch(Param{Name: "accept", Help: "take the suggested words"})
	recordText   = Text(Param{Name: "text", Help: "your own words instead"})
	rerollRecord = Switch(Param{Name: "reroll", Help: "draw another suggestion"})
	removeRecord = Switch(Param{Name: "remove", Help: "take it off the caster"})
	secretRecord = Switch(Param{Name: "secret", Help: "keep its words from the players; --secret=false tells them"})
)

// Docket is a sort of record, such as a corruption, whose words the program
// suggests and the Game Master settles.
type Docket[S Sheet] struct {
	// Kinds are the kinds of record that it holds. They share one run of numbers.
	Kinds []string
	// Origin is a sentence on how a caster comes by one.
	Origin string
	// Reroll gives the record new words, and tells the Game Master of them.
	Reroll func(c S, t *Turn, r *Record)
	// Removed tells of a record's end, and changes whatever counts it.
	Removed func(c S, t *Turn, r *Record)
	// Show tells of a record. It whispers one that is pending or secret.
	Show func(c S, t *Turn, r *Record)
}

// Command returns the Game Master's command that lists a caster's records, or
// settles one. It fills in the syntax's parameters.
func (d Docket[S]) Command(syntax Syntax) *Command {
	caster := Actor[S]()
	syntax.Params = Params(caster, recordNumber, acceptRecord, recordText, rerollRecord, removeRecord, secretRecord)
	return &Command{
		Syntax: syntax, Access: GameMaster, ReadsRecords: true,
		Run: func(t *Turn) error { return d.judge(t, caster.Get(t)) },
	}
}

func (d Docket[S]) judge(t *Turn, c S) error {
	verdicts := 0
	for _, given := range []bool{acceptRecord.Get(t), recordText.Given(t), rerollRecord.Get(t), removeRecord.Get(t)} {
		if given {
			verdicts++
		}
	}
	if verdicts > 1 {
		return Invalid("Give only one of --accept, --text, --reroll and --remove.")
	}
	records, err := d.chosen(t, c)
	switch {
	case err != nil:
		return err
	case verdicts == 0 && !secretRecord.Given(t):
		d.list(t, c, records)
		return nil
	case len(records) == 0:
		return Refuse("%s has no %s. %s", c, d.noun(), d.Origin)
	}

	record := records[len(records)-1]
	if acceptRecord.Get(t) { // the latest that still waits, so that accepting twice settles two
		for _, r := range records {
			if r.Pending {
				record = r
			}
		}
	}
	d.settle(t, c, &record)
	t.Keep(c, record)
	return nil
}

func (d Docket[S]) noun() string { return List(d.Kinds, "or") }

// chosen returns the record that the command names, or else all that the caster has.
func (d Docket[S]) chosen(t *Turn, c S) ([]Record, error) {
	records := slices.DeleteFunc(t.ledger().Standing(c.Identity().ID), func(r Record) bool { return !slices.Contains(d.Kinds, r.Kind) })
	if !recordNumber.Given(t) {
		return records, nil
	}
	var numbers []string
	for i, record := range records {
		if record.Number == recordNumber.Get(t) {
			return records[i : i+1], nil
		}
		numbers = append(numbers, strconv.Itoa(record.Number))
	}
	refusal := Refuse("%s has no %s numbered %d.", c, d.noun(), recordNumber.Get(t))
	if numbers == nil {
		return nil, refusal.Hint("%s", d.Origin)
	}
	return nil, refusal.Hint("Give %s.", List(numbers, "or"))
}

func (d Docket[S]) list(t *Turn, c S, records []Record) {
	t.Look()
	if len(records) == 0 {
		t.Say(c, "%s has no %s.", c, d.noun())
	}
	for i := range records {
		d.Show(c, t, &records[i])
	}
}

func (d Docket[S]) settle(t *Turn, c S, record *Record) {
	record.Secret = secretRecord.Or(t, record.Secret)
	switch {
	case removeRecord.Get(t):
		record.Removed = true
		d.Removed(c, t, record)
		return
	case rerollRecord.Get(t):
		record.Pending = true
		d.Reroll(c, t, record)
		return
	case acceptRecord.Get(t), recordText.Given(t):
		record.Text, record.Pending = recordText.Or(t, record.Text), false
	}
	if record.Secret { // the command itself may hold the words
		t.Hush()
	}
	d.Show(c, t, record)
}
