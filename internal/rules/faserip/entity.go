package faserip

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// entity is any power that can be entreated: a god, a dimension, an artefact.
type entity struct {
	Name  engine.Name  `json:"name"`
	Stock []stockSpell `json:"stock,omitempty"`
	// Patience is how many entreaties it bears from one caster in 24 hours.
	Patience int `json:"patience"`
}

// stockSpell is a spell that an entity lends, at a rank of its own.
type stockSpell struct {
	Name engine.Name `json:"name"`
	Rank rating      `json:"rank"`
}

func entityName(e entity) engine.Name    { return e.Name }
func stockName(s stockSpell) engine.Name { return s.Name }

func entityNames(t *engine.Turn, _ engine.Sheet) []string {
	return engine.Names(setting.Read(t).Entities, entityName)
}

// findEntity returns an entity, which the rule must not change.
func findEntity(t *engine.Turn, name engine.Name) (*entity, error) {
	entities := setting.Read(t).Entities
	if i := engine.Index(entities, name, entityName); i >= 0 {
		return &entities[i], nil
	}
	return nil, t.Missing(nil, "entity", name, entityNames(t, nil)).Hint("The Judge brings in a new one with entity.")
}

func (e *entity) stocked(t *engine.Turn, name engine.Name) (*stockSpell, error) {
	if i := engine.Index(e.Stock, name, stockName); i >= 0 {
		return &e.Stock[i], nil
	}
	fault := t.Missing(nil, "spell", name, nil).Fault
	return nil, engine.Fail(fault, "%s has no stock spell %q.%s", e.Name, name, engine.Suggestion(name.String(), engine.Names(e.Stock, stockName)))
}

var (
	knownEntity = engine.Named(engine.Param{Name: "entity", Place: engine.Word, Noun: "entity", Help: "the entity's name", Offers: entityNames})
	newEntity   = engine.Named(engine.Param{Name: "name", Place: engine.Word, Noun: "entity", Introduces: true, Help: "the entity's name"})
	stockFlag   = engine.Custom(engine.Param{
		Name: "stock", Label: "stock spell", Placeholder: "SPELL:RANK", Repeated: true, Noun: "spell", Introduces: true,
		Help: "a spell that it grants, and at what rank",
	}, parseStock, func(v *engine.Value) stockSpell { return stockSpell{v.Name, rating(v.Number)} })
	unstockFlag = engine.Named(engine.Param{
		Name: "unstock", Placeholder: "SPELL", Repeated: true, Noun: "spell", Help: "a spell that it no longer grants",
	})
	patienceFlag = engine.Int(engine.Param{
		Name: "patience", Default: "3", Max: 1000, Help: "the entreaties that it bears from one caster in 24 hours",
	})
)

func parseStock(word string) (engine.Value, error) {
	colon := strings.LastIndex(word, ":")
	if colon < 0 {
		return engine.Value{}, engine.Invalid("A stock spell needs its rank. Write SPELL:RANK, such as Gale:amazing.")
	}
	name, err := engine.ParseName(word[:colon])
	if err != nil {
		return engine.Value{}, err
	}
	n, err := parseRating(word[colon+1:], 0)
	return engine.Value{Word: name.String() + ":" + n.word(), Name: name, Number: int64(n)}, err
}

var entityCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "entity", Summary: "bring in a power that can be entreated, or change one",
		Help:     "For a known entity, only the flags given change. With none, it shows the entity.",
		Examples: []string{"entity Storm --stock Gale:amazing --patience 2"},
		Params:   engine.Params(newEntity, stockFlag, unstockFlag, patienceFlag),
	},
	Run: defineEntity,
}

func defineEntity(t *engine.Turn) error {
	known, name := setting.Edit(t), newEntity.Get(t)
	i := slices.IndexFunc(known.Entities, func(e entity) bool { return e.Name.Is(name) })
	if i < 0 {
		if err := checkRoom(len(known.Entities), "entities"); err != nil {
			return err
		}
		i, known.Entities = len(known.Entities), append(known.Entities, entity{Name: name, Patience: patienceFlag.Get(t)})
	} else if !stockFlag.Given(t) && !unstockFlag.Given(t) && !patienceFlag.Given(t) {
		t.Look()
	}
	e := &known.Entities[i]
	e.Patience = patienceFlag.Or(t, e.Patience)
	if err := e.restock(t); err != nil {
		return err
	}
	t.Whisper(nil, "%s grants %s. Its patience is %s from one caster in 24 hours.",
		e.Name, e.describeStock(), engine.Count{N: e.Patience, Noun: "entreaty"})
	return nil
}

func (e *entity) restock(t *engine.Turn) error {
	for _, name := range unstockFlag.All(t) {
		gone, err := e.stocked(t, name)
		if err != nil {
			return err
		}
		e.unstock(gone.Name)
	}
	for _, added := range stockFlag.All(t) {
		e.unstock(added.Name)
		if err := checkRoom(len(e.Stock), "spells in its stock"); err != nil {
			return err
		}
		e.Stock = append(e.Stock, added)
	}
	return nil
}

func (e *entity) unstock(name engine.Name) {
	e.Stock = slices.DeleteFunc(e.Stock, func(s stockSpell) bool { return s.Name.Is(name) })
}

func (e *entity) describeStock() string {
	gifts := []string{"boosts"}
	for _, s := range e.Stock {
		gifts = append(gifts, fmt.Sprintf("%s (%s)", s.Name, s.Rank.rank()))
	}
	return engine.List(gifts, "and")
}
