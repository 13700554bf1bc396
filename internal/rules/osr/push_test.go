package osr_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
)

func TestTheLadder(t *testing.T) {
	for settings, highest := range map[string][]int{
		"roll=under":       {49, 39, 29, 19, 9},
		"roll=at-or-under": {50, 40, 30, 20, 10},
		"start=61 step=30": {60, 30},
	} {
		for rung := range len(highest) + 1 {
			g := spent(t, strings.Fields(settings)...)
			for _, roll := range highest[:rung] {
				g.Says(fmt.Sprintf("cast Mira Sleep --push --dice %d", roll), "it works")
			}
			if rung == len(highest) {
				g.Fails("cast Mira Sleep --push", refused, "cannot push Sleep")
				g.Says("cast Mira Sleep --push --modifier 2 --dice 1", "it works")
			} else {
				g.Says(fmt.Sprintf("cast Mira Sleep --push --dice %d,1", highest[rung]+1), "it fails")
			}
		}
	}
}

func TestCopiesGoFirstAndRollNothing(t *testing.T) {
	g := game(t).Play("add Mira --level 2 --hp 5\nprepare Mira Sleep Sleep")
	g.Fails("cast Mira Sleep --push --dice 99", invalid, "called for 0")
	g.Says("cast Mira Sleep --push", "safely. 1 copy left")
	g.Says("cast Mira Sleep", "a push needs under 50")
	g.Fails("cast Mira Slep", invalid, "Did you mean Sleep?")
	g.Fails("cast Mira Wish", refused, "has not prepared Wish")
}

func TestTheModifierIsForOneAttempt(t *testing.T) {
	g := spent(t)
	g.Says("cast Mira Sleep --push --modifier 15 --dice 64", "under 65 (50, +15 modifier): it works", "next push needs under 40")
	g.Fails("cast Mira Sleep --push --modifier -39", refused, "under 1 (50, −10 for 1 earlier push, −39 modifier)")
	g.Fails("cast Mira Sleep --push --target 70", refused, "--modifier")
	g.Says("cast Mira Sleep --push --modifier 1000000 --dice 00", "it works")
}

func TestLaddersBySpellOrByCaster(t *testing.T) {
	const pushes = "cast Mira Sleep --push --dice 1\ncast Mira Sleep --push --dice 99,1"
	spent(t).Play(pushes).Says("cast Mira Web --push --dice 49", "under 50: it works", "ladder=caster")

	g := spent(t, "ladder=caster").Play(pushes)
	g.Says("cast Mira Web --push --dice 30,2", "under 30 (50, −20 for 2 earlier pushes): it fails", "(spell level 2)")
	g.Fails("cast Mira Fireball", refused, "under 20")
	g.Play("rest overnight\nprepare Mira\ncast Mira Web")
	g.Fails("cast Mira Web", refused, "under 50")
}

func TestAFailureIsExplained(t *testing.T) {
	g := spent(t).Play("cast Mira Web --push --dice 7")
	g.Says("cast Mira Web --push --dice 40,2+3",
		"rolls 40, needing under 40 (50, −10 for 1 earlier push): it fails.", "Web is locked",
		"roll=at-or-under", "2d4, and does 5: 9 of 14 hp (was 14)",
		"permanent corruption: serious (spell level 2 + 1 success = 3)", "escalate=off would leave it minor")
	g.Play("expect Mira casts=4 hp=9 corruptions=1")
	g.Fails("cast Mira Web --push", refused, "locked", "Preparing again")
}

func TestBacklashDice(t *testing.T) {
	for flags, dice := range map[string]string{
		"--class elf": "3d6", "--hit-die 6": "3d6", "--class elf --hit-die 4": "3d4", "--class elf --hit-die auto": "3d6",
	} {
		spent(t).Play("edit Mira "+flags).Says("cast Mira Fireball --push --dice 99,3", dice)
	}
}

func TestABoonSparesOnlyTheCorruption(t *testing.T) {
	spent(t).Fails("cast Mira Sleep --push --dice 99,1,1", invalid, "called for 2")
	g := spent(t, "boon=3")
	g.Says("cast Mira Sleep --push --dice 99,2,3", "gains a boon", "the damage and the lock remain")
	g.Play(`
		refused cast Mira Sleep --push
		cast Mira Web --push --dice 99,8,4
		expect Mira hp=4 boons=1 corruptions=1
		cast Mira Fireball --push --dice 99,12,1
		expect Mira hp=-8 condition=dead boons=2`)
}

func TestRollingToHit(t *testing.T) {
	g := game(t, "method=to-hit", "target=15").Play("add Mira --level 4 --hp 9 --bonus 2\nprepare Mira Sleep Sleep Sleep")
	g.Says("cast Mira Sleep --dice 13", "13 or more (target 15, with +2 bonus): it works")
	g.Says("cast Mira Sleep --target 99 --dice 20", "only spends the copy")
	g.Says("cast Mira Sleep --modifier 3 --dice 10", "it works", "a push needs 15 or more")
	g.Play("cast Mira Sleep --push --dice 15\ncast Mira Sleep --push --dice 17\ncast Mira Sleep --push --dice 19")
	g.Fails("cast Mira Sleep --push", refused, "21 or more (target 15, with +2 bonus and −8 for push 4)")
	g.Says("cast Mira Sleep --push --target 14 --dice 19,1", "needing 20 or more", "it fails")
	g.Play("expect Mira casts=5 hp=8 corruptions=1")
}

// Exact odds merge equal states, so how a spell came to be locked must leave no trace.
func TestALockForgetsItsLadder(t *testing.T) {
	const failure = "cast Mira Sleep --push --dice 99,2"
	early := spent(t).Play(failure)
	late := spent(t).Play("cast Mira Sleep --push --dice 1\n" + failure)
	if !bytes.Equal(early.World.AppendKey(nil), late.World.AppendKey(nil)) {
		t.Error("the two states differ")
	}
}
