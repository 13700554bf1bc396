package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

func edit(t *Turn) error {
	sheet := anyCaster.Get(t)
	old, c := t.before.Caster(sheet.Identity().ID), sheet.Identity()
	if !slices.ContainsFunc(t.args, func(g Given) bool { return g.Param != anyCaster.Param && g.Param != ForceFlag.Param }) {
		return Invalid("edit needs a flag that says what to change. %s has: %s.", sheet, strings.Join(t.describe(sheet), ", "))
	}
	if newName.Given(t) {
		if other := t.namesake(newName.Get(t)); other != nil && other != sheet {
			return Refuse("There is already a caster called %s. Pick another name.", other)
		}
		t.effects.ChangedShared = true
	}
	c.Name, c.Hidden, c.NPC = newName.Or(t, c.Name), hidden.Or(t, c.Hidden), npc.Or(t, c.NPC)
	if err := t.world.Rules.hooks.Edit(t, sheet); err != nil {
		return err
	}
	if t.Explaining() {
		t.explainEdit(old, sheet)
	}
	return nil
}

func (t *Turn) explainEdit(old, sheet Sheet) {
	was, now := old.Identity(), sheet.Identity()
	var changes []string
	if was.Name != now.Name {
		changes = append(changes, "renamed from "+was.Name.text)
	}
	before := t.before.Sheet(old)
	for i, field := range t.world.Sheet(sheet) {
		if field.Value != before[i].Value {
			changes = append(changes, fmt.Sprintf("%s %s (was %s)", field.Param.Label, cmp.Or(field.Value, "none"), cmp.Or(before[i].Value, "none")))
		}
	}
	switched := func(was, now bool, on, off string) {
		if now && !was {
			changes = append(changes, on)
		} else if was && !now {
			changes = append(changes, off)
		}
	}
	switched(was.NPC, now.NPC, "now an NPC", "no longer an NPC")
	switched(was.Hidden, now.Hidden, "now hidden from the players", "no longer hidden")
	if changes == nil {
		changes = []string{"no change"}
	}
	effects := t.result.Lines // the rule set has spoken already, but the cause reads better first
	t.result.Lines = nil
	t.Say(sheet, "%s: %s.", sheet, strings.Join(changes, ", "))
	t.result.Lines = append(t.result.Lines, effects...)
	if was.Secret() { // what it was is its past, which revealing does not show
		for i := range t.result.Lines {
			t.result.Lines[i].Secret = true
		}
	}
}
