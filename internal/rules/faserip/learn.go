package faserip

import (
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

const spellPrice = 1000

var (
	newSpell = engine.Named(engine.Param{Name: "spell", Place: engine.Word, Noun: "spell", Introduces: true, Help: "the spell's name"})
	typeFlag = engine.Choice(engine.Param{
		Name: "type", Place: engine.RequiredFlag, Placeholder: "TYPE",
		Help: "personal, school, universal, group, dimensional or entreaty",
	}, personal, schoolSpell, universal, group, dimensional, entreaty)
	rankFlag       = ratingParam(engine.Param{Name: "rank", Default: "good", Help: "its starting rank, where the school says so"})
	freeFlag       = engine.Switch(engine.Param{Name: "free", Access: engine.GameMaster, Help: "a starting spell, which costs no karma"})
	itemFlag       = engine.Switch(engine.Param{Name: "item", Access: engine.GameMaster, Help: "a magical item, which costs no karma"})
	sightFlag      = engine.Switch(engine.Param{Name: "sight", Label: "needs sight", Help: "the caster must see the target"})
	componentsFlag = engine.Int(engine.Param{Name: "components", Min: 1, Max: 3, Help: "it needs materials, which give +1 to +3 CS"})
	patronFlag     = engine.Named(engine.Param{Name: "entity", Noun: "entity", Help: "the entity that an entreaty spell calls on", Offers: entityNames})
	needsFlag      = engine.Choice(engine.Param{
		Name: "needs", Label: "title needed", Placeholder: "TITLE",
		Help: "only a novice, disciple, adept or master can cast it",
	}, titles[1:]...)
)

var learnCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "learn", Summary: "learn a spell for 1000 karma, or gain a magical item",
		Help: "Learning a known spell again corrects it, at no price. " +
			"It keeps its stunts, and its rank and school unless you give new ones.",
		Examples: []string{
			"learn Mira Shield --type personal --rank excellent --free",
			`learn Mira "Eldritch Bolt" --type universal --sight --free`,
			"learn Mira Amulet --type dimensional --item",
		},
		Params: engine.Params(caster, newSpell, typeFlag, rankFlag, freeFlag, sightFlag, componentsFlag,
			patronFlag, adoptedSchool, itemFlag, needsFlag),
	},
	Run: learn,
}

func learn(t *engine.Turn) error {
	m := caster.Get(t)
	learned, err := describedSpell(t, m)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(m.Spells, func(s spell) bool { return s.Name.Is(learned.Name) }); i >= 0 {
		m.correct(t, &m.Spells[i], learned)
		return nil
	}
	if err := checkRoom(len(m.Spells), "spells on this sheet"); err != nil {
		return err
	}
	price := spellPrice
	if freeFlag.Get(t) || learned.Item {
		price = 0
	}
	if m.Karma < price {
		if err := t.Overrule(m, m.tooPoor("A new spell", price).Hint("A starting spell is --free.")); err != nil {
			return err
		}
	}
	was := m.title()
	m.Spells = append(m.Spells, learned)
	t.Say(m, "%s learns %s: %s.", m, learned.Name, learned.describe())
	m.pay(t, price, "a new spell")
	m.explainTitle(t, was)
	if m.learnedUnder(learned.School) == spellsForMastery {
		t.Good(m, "%s has mastered %s, and may adopt another school.", m, schoolWords(m.Schools[learned.School]))
		t.Ruling(m, "a school is mastered with %d spells or items.", spellsForMastery)
	}
	return nil
}

func describedSpell(t *engine.Turn, m *mage) (s spell, err error) {
	s = spell{
		Name: newSpell.Get(t), Type: typeFlag.Get(t), Rank: rankFlag.Get(t), Sight: sightFlag.Get(t),
		Components: componentsFlag.Get(t), Item: itemFlag.Get(t), Needs: needsFlag.Get(t),
	}
	if s.School, err = m.chosenSchool(t, len(m.Schools)-1); err != nil || !patronFlag.Given(t) {
		return s, err
	}
	patron, err := findEntity(t, patronFlag.Get(t))
	if err != nil {
		return s, err
	}
	if s.Type != entreaty {
		t.Warn(m, "A spell that calls on %s is cast as an entreaty, so that is its type, and not %s.", patron.Name, s.Type)
	}
	s.Type, s.Entity = entreaty, patron.Name
	return s, nil
}

// correct replaces a spell's description, and keeps what karma has bought.
func (m *mage) correct(t *engine.Turn, known *spell, corrected spell) {
	corrected.Name, corrected.Stunts = known.Name, known.Stunts
	corrected.Rank = rankFlag.Or(t, known.Rank)
	if !adoptedSchool.Given(t) {
		corrected.School = known.School
	}
	t.Say(m, "%s's %s is corrected, at no price: %s.", m, known.Name, corrected.describe())
	*known = corrected
}
