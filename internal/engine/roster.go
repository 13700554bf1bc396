package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

var (
	anyCaster = Actor[Sheet]()
	newCaster = Named(Param{Name: "caster", Place: Word, Noun: CasterNoun, Introduces: true, Help: "the new caster's name"})
	newName   = Named(Param{Name: "name", Noun: CasterNoun, Introduces: true, Help: "a new name"})
	hidden    = Switch(Param{Name: "hidden", Help: "players never learn of this caster"})
	npc       = Switch(Param{Name: "npc", Label: "NPC", Help: "players see only the name"})
	like      = Casters[Sheet](Param{Name: "like", Help: "copy this caster's sheet and spells, fresh"})
	copies    = Int(Param{Name: "count", Min: 1, Max: MaxCasters, Help: "add this many, numbered"})
	leaving   = Casters[Sheet](Param{Name: "caster", Place: Word, Repeated: true, Help: "who leaves"})
)

func (r *RuleSet) rosterCommands() []*Command {
	spell := Named(Param{Name: "spell", Place: Word, Noun: "spell", Help: "the spell to lose", Offers: r.hooks.Spells})
	example := strings.Join(append([]string{"add Mira"}, r.ExampleSheet...), " ")
	fields := r.Fields()
	return []*Command{{
		Syntax: Syntax{
			Name: "add", Summary: "add a caster",
			Examples: []string{example, "add Cultist --like Mira --count 3 --npc"},
			Params:   slices.Concat(Params(newCaster), fields, Params(hidden, npc, like, copies)),
			lenient:  true,
		},
		Run: add,
	}, {
		Syntax: Syntax{
			Name: "edit", Summary: "level up, correct, rename, hide or reveal a caster",
			Help:     "Only the flags given change. Where a flag sets a maximum, the present value moves by as much.",
			Examples: []string{`edit Mira --name "Mira the Red"`, "edit Mira --hidden=false"},
			Params:   slices.Concat(Params(anyCaster), fields, Params(newName, hidden, npc)),
			lenient:  true,
		},
		Run: edit,
	}, {
		Syntax: Syntax{
			Name: "remove", Summary: "remove casters, which frees their names",
			Examples: []string{"remove Mira"}, Params: Params(leaving),
		},
		Run: remove,
	}, {
		Syntax: Syntax{
			Name: "forget", Summary: "lose a learned spell, or one prepared copy",
			Examples: []string{"forget Mira Sleep"}, Params: Params(anyCaster, spell),
		},
		Run: func(t *Turn) error {
			if r.hooks.Forget == nil {
				return Refuse("Casters of %s know no spells by name, so there is nothing to forget.", r.Name)
			}
			return r.hooks.Forget(t, anyCaster.Get(t), spell.Get(t))
		},
	}}
}

func add(t *Turn) error {
	t.effects.ChangedShared = true
	t.blank = !like.Given(t)
	for _, flag := range t.world.Rules.Fields() {
		if t.blank && flag.Required() && t.args.Of(flag) == nil {
			return Invalid("add needs %s: %s.", flag.Usage(), flag.Help)
		}
	}
	if len(t.world.Casters)+copies.Or(t, 1) > MaxCasters {
		return Invalid("A campaign holds at most %d casters. Remove some first.", MaxCasters)
	}
	if !copies.Given(t) {
		return addOne(t, newCaster.Get(t))
	}
	for number, left := 1, copies.Get(t); left > 0; number++ {
		name, err := ParseName(fmt.Sprintf("%s %d", newCaster.Get(t), number))
		if err != nil {
			return err
		}
		if t.namesake(name) != nil {
			continue
		}
		if err := addOne(t, name); err != nil {
			return err
		}
		left--
	}
	return nil
}

// Joining reports whether this command is adding the caster. An Edit hook that
// explains a change asks it, since a new sheet has no past to compare with.
func (t *Turn) Joining(c Sheet) bool { return t.before.Caster(c.Identity().ID) == nil }

func addOne(t *Turn, name Name) error {
	if other := t.namesake(name); other != nil {
		return Refuse("There is already a caster called %s. Change them with edit, or pick another name.", other)
	}
	hooks := &t.world.Rules.hooks
	sheet := hooks.Blank()
	if like.Given(t) {
		sheet = clone(like.Get(t))
	}
	c := sheet.Identity()
	c.ID, c.Name, c.Hidden, c.NPC = t.newID(), name, hidden.Or(t, c.Hidden), npc.Or(t, c.NPC)
	t.world.Casters = append(t.world.Casters, sheet)
	if err := hooks.Edit(t, sheet); err != nil {
		return err
	}
	if err := hooks.Refresh(t, sheet); err != nil {
		return err
	}
	if t.Explaining() {
		t.result.Added = append(t.result.Added, c.ID)
		t.introduce(SeenName{CasterNoun, name})
		t.Say(sheet, "%s joins: %s.", sheet, strings.Join(t.describe(sheet), ", "))
	}
	return nil
}

func (t *Turn) namesake(name Name) Sheet {
	for _, sheet := range t.world.Casters {
		if NameOf(sheet).Is(name) {
			return sheet
		}
	}
	return nil
}

func (t *Turn) newID() CasterID {
	if t.table.NewID != nil {
		return t.table.NewID()
	}
	var highest CasterID
	for _, sheet := range t.world.Casters {
		highest = max(highest, sheet.Identity().ID)
	}
	return highest + 1
}

// describe lists what is set on a sheet, as in "level 3".
func (t *Turn) describe(sheet Sheet) []string {
	var parts []string
	for _, field := range t.world.Sheet(sheet) {
		if text := field.String(); text != "" {
			parts = append(parts, text)
		}
	}
	if sheet.Identity().NPC {
		parts = append(parts, "an NPC")
	}
	if sheet.Identity().Hidden {
		parts = append(parts, "hidden from the players")
	}
	if parts == nil {
		return []string{"fresh"}
	}
	return parts
}

func remove(t *Turn) error {
	t.effects.ChangedShared = true
	for _, sheet := range leaving.All(t) {
		t.world.Casters = slices.DeleteFunc(t.world.Casters, func(s Sheet) bool { return s == sheet })
		t.world.Tallies = maps.Clone(t.world.Tallies)
		maps.DeleteFunc(t.world.Tallies, func(key TallyKey, _ int64) bool { return key.Caster == sheet.Identity().ID })
		t.Say(sheet, "%s leaves the campaign.", sheet)
	}
	return nil
}
