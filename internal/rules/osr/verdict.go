package osr

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spelltoll/spelltoll/internal/engine"
)

var (
	recordNumber = engine.Int(engine.Param{
		Name: "number", Place: engine.OptionalWord, Min: 1, Help: "which corruption or boon; the latest, if left out",
	})
	acceptFlag = engine.Switch(engine.Param{Name: "accept", Help: "take the suggested words"})
	textFlag   = engine.Text(engine.Param{Name: "text", Help: "your own words instead"})
	rerollFlag = engine.Switch(engine.Param{Name: "reroll", Help: "draw another suggestion"})
	removeFlag = engine.Switch(engine.Param{Name: "remove", Help: "lift it, which lowers the count"})
	secretFlag = engine.Switch(engine.Param{Name: "secret", Help: "keep its words from the players; --secret=false tells them"})
)

var corruptionCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "corruption", Summary: "list a caster's corruptions and boons, or settle one",
		Help: "With no flag it only lists. Players know that a corruption is there, but get its words only " +
			"once you accept or rewrite them, and never while it is secret.",
		Examples: []string{
			"corruption Mira", "corruption Mira --accept", "corruption Mira 1 --reroll",
			`corruption Mira 1 --text "Cats follow you everywhere" --secret`,
		},
		Params: engine.Params(actor, recordNumber, acceptFlag, textFlag, rerollFlag, removeFlag, secretFlag),
	},
	Access:       engine.GameMaster,
	ReadsRecords: true,
	Run:          func(t *engine.Turn) error { return actor.Get(t).judge(t) },
}

// judge carries out the Game Master's verdict on a corruption or a boon.
func (c *caster) judge(t *engine.Turn) error {
	verdicts := 0
	for _, given := range []bool{acceptFlag.Get(t), textFlag.Given(t), rerollFlag.Get(t), removeFlag.Get(t)} {
		if given {
			verdicts++
		}
	}
	if verdicts > 1 {
		return engine.Invalid("Give only one of --accept, --text, --reroll and --remove.")
	}
	records, err := c.chosenRecords(t)
	switch {
	case err != nil:
		return err
	case verdicts == 0 && !secretFlag.Given(t):
		c.listRecords(t, records)
		return nil
	case len(records) == 0:
		return engine.Refuse("%s has no corruption or boon. One comes of a failed push.", c)
	}

	record := records[len(records)-1]
	if acceptFlag.Get(t) { // the latest that still waits, so that accepting twice settles two
		for _, r := range records {
			if r.Pending {
				record = r
			}
		}
	}
	c.settle(t, &record)
	t.Keep(c, record)
	return nil
}

// chosenRecords returns the record that the command names, or else all that the caster has.
func (c *caster) chosenRecords(t *engine.Turn) ([]engine.Record, error) {
	records := slices.DeleteFunc(t.Records(c), func(r engine.Record) bool { return r.Removed })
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
	refusal := engine.Refuse("%s has no corruption or boon numbered %d.", c, recordNumber.Get(t))
	if numbers == nil {
		return nil, refusal.Hint("One comes of a failed push.")
	}
	return nil, refusal.Hint("Give %s.", engine.List(numbers, "or"))
}

func (c *caster) settle(t *engine.Turn, record *engine.Record) {
	record.Secret = secretFlag.Or(t, record.Secret)
	switch {
	case removeFlag.Get(t):
		record.Removed = true
		tally := corruptionsTally
		if record.Kind == boonKind {
			tally = boonsTally
		}
		t.Tally(c, tally, -1)
		t.Say(c, "%s is rid of %s %d: %s.", c, record.Kind, record.Number, record.Title)
		return
	case rerollFlag.Get(t):
		c.reroll(t, record)
		return
	case acceptFlag.Get(t), textFlag.Given(t):
		record.Text, record.Pending = textFlag.Or(t, record.Text), false
	}
	if record.Secret {
		t.Hush()
	}
	c.sayRecord(t, record)
}

func (c *caster) reroll(t *engine.Turn, record *engine.Record) {
	record.Facts = maps.Clone(record.Facts) // the ledger's own must stand, for undo
	rerolled := strings.Fields(record.Facts[rerolledFact])
	if !slices.Contains(rerolled, record.Facts[rowFact]) {
		record.Facts[rerolledFact] = strings.Join(append(rerolled, record.Facts[rowFact]), " ")
	}
	c.suggest(t, record)
}

func (c *caster) listRecords(t *engine.Turn, records []engine.Record) {
	t.Look()
	if len(records) == 0 {
		t.Say(c, "%s has no corruption or boon.", c)
	}
	for i := range records {
		c.sayRecord(t, &records[i])
	}
}

func (c *caster) sayRecord(t *engine.Turn, r *engine.Record) {
	say, standing := t.Whisper, ""
	switch {
	case r.Pending && r.Secret:
		standing = "Secret, and only suggested: "
	case r.Pending:
		standing = "Only suggested: "
	case r.Secret:
		standing = "Secret: "
	default:
		say = t.Say
	}
	say(c, "%s, %s %d: %s. %s%s", c, r.Kind, r.Number, r.Title, standing, r.Text)
}
