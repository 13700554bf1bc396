package osr

import (
	"fmt"

	"github.com/spelltoll/spelltoll/internal/engine"
)

type condition string

const (
	ok          condition = "ok"
	unconscious condition = "unconscious"
	bleeding    condition = "bleeding"
	dead        condition = "dead"
)

var (
	points   = engine.Int(engine.Param{Name: "points", Label: "hit points", Placeholder: "N", Place: engine.Word, Help: "how many hit points"})
	wakeFlag = engine.Switch(engine.Param{Name: "wake", Help: "cut short the time that the rouse option keeps a caster out"})
)

var damageCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "damage", Summary: "deal an ordinary wound",
		Help:     "A wound breaks a rest. One that leaves 0 hp or less bleeds 1 hp a round, and a caster dies at minus their level.",
		Examples: []string{"damage Mira 4"}, Params: engine.Params(actor, points),
	},
	Access: engine.GameMaster,
	Run:    func(t *engine.Turn) error { return actor.Get(t).wound(t, points.Get(t)) },
}

var healCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "heal", Summary: "restore hit points, and stop any bleeding",
		Help:     "Healing stops at the maximum. Heal 0 to bind a wound. A caster wakes at 1 hp.",
		Examples: []string{"heal Mira 5", "heal Mira 0"}, Params: engine.Params(actor, points, wakeFlag),
	},
	Access: engine.GameMaster,
	Run:    func(t *engine.Turn) error { return actor.Get(t).heal(t, points.Get(t)) },
}

func (c *caster) dead() bool { return c.HP <= -c.Level }

func (c *caster) condition(t *engine.Turn) condition {
	switch {
	case c.dead():
		return dead
	case c.Bleeding && bleedingOption.Get(t):
		return bleeding
	case c.HP <= 0 || c.OutFor > 0:
		return unconscious
	}
	return ok
}

// checkUp refuses one who is down or dead. No --force gets past it.
func (c *caster) checkUp(t *engine.Turn, deed string) error {
	switch now := c.condition(t); {
	case now == ok:
		return nil
	case now == dead:
		return engine.Refuse("%s is dead, and cannot %s.", c, deed)
	case c.HP > 0:
		return engine.Refuse("%s is unconscious for another %s, and cannot %s. Let the time pass, or heal with --wake.", c, c.OutFor, deed)
	default:
		return engine.Refuse("%s is %s at %s hp, and cannot %s. A caster wakes when healed to 1 hp.", c, now, engine.Number(c.HP), deed)
	}
}

// setHP is the one way that hit points change. It clears what no longer matters.
func (c *caster) setHP(hp int) {
	c.HP = hp
	if c.HP > 0 || c.dead() {
		c.stopBleeding()
	}
	if c.HP >= c.MaxHP || c.dead() {
		c.Mended = 0
	}
	if c.dead() {
		c.OutFor = 0
	}
}

// regain heals as far as the maximum, which only the Game Master's word can pass.
func (c *caster) regain(points int) { c.setHP(max(c.HP, min(c.HP+points, c.MaxHP))) }

func (c *caster) stopBleeding() { c.Bleeding, c.Bled = false, 0 }

func (c *caster) wound(t *engine.Turn, damage int) error {
	if c.dead() {
		return engine.Refuse("%s is dead, and beyond harm.", c)
	}
	if damage == 0 {
		t.Say(c, "%s takes no damage.", c)
		return nil
	}
	before, was := c.condition(t), c.HP
	c.Bleeding = bleedingOption.Get(t) // setHP takes it back from one who stands, or dies
	if !c.Bleeding {
		c.stopBleeding()
	}
	c.setHP(was - damage)
	if t.Explaining() {
		t.Bad(c, "%s takes %d damage: %s.", c, damage, c.hpSince(was))
		c.sayCondition(t, before)
	}
	c.breakRest(t)
	return nil
}

func (c *caster) heal(t *engine.Turn, healing int) error {
	if c.dead() {
		return engine.Refuse("%s is dead, and cannot be healed. If magic raises them, set their hp with adjust.", c)
	}
	before, was := c.condition(t), c.HP
	c.stopBleeding()
	c.regain(healing)
	if wakeFlag.Get(t) {
		c.OutFor = 0
	}
	if !t.Explaining() {
		return nil
	}
	if c.HP == was {
		t.Say(c, "%s is tended, and stays at %s of %d hp.", c, engine.Number(c.HP), c.MaxHP)
	} else {
		t.Good(c, "%s heals %d: %s.", c, c.HP-was, c.hpSince(was))
	}
	c.sayCondition(t, before)
	if before == unconscious && c.HP > 0 && c.OutFor > 0 {
		t.Warn(c, "Backlash keeps %s out for another %s (option rouse).", c, c.OutFor)
	}
	return nil
}

// adjustHP is no wound and no cure, and it can raise the dead.
func adjustHP(t *engine.Turn, c *caster, hp int) error {
	if hp > c.MaxHP {
		t.Warn(c, "That is above the maximum of %d, which is as far as healing goes. To raise it, use edit with --hp.", c.MaxHP)
	}
	before := c.condition(t)
	c.setHP(hp)
	c.sayCondition(t, before)
	return nil
}

// hpSince writes "4 of 7 hp (was 7)".
func (c *caster) hpSince(was int) string {
	return fmt.Sprintf("%s of %d hp (was %s)", engine.Number(c.HP), c.MaxHP, engine.Number(was))
}

// sayCondition explains a change of condition, if there was one.
func (c *caster) sayCondition(t *engine.Turn, before condition) {
	switch now := c.condition(t); {
	case now == before:
	case now == dead:
		t.Bad(c, "%s dies: at level %d, death comes at %s hp.", c, c.Level, engine.Number(-c.Level))
	case now == bleeding:
		t.Bad(c, "%s is down and bleeding, and dies at %s hp: in %s, unless healed.", c, engine.Number(-c.Level), c.roundsToLive())
		t.Ruling(c, "a wound that leaves 0 hp or less bleeds 1 hp a round (bleeding=off spares that).")
	case before == dead:
		t.Good(c, "%s lives again.", c)
	case now == ok:
		t.Good(c, "%s wakes.", c)
	case before == bleeding:
		t.Warn(c, "%s stops bleeding, but is still unconscious.", c)
	case c.OutFor > 0:
		t.Bad(c, "%s falls unconscious for at least %s (option rouse), but does not bleed.", c, c.OutFor)
	default:
		t.Bad(c, "%s falls unconscious, but does not bleed.", c)
	}
}

func (c *caster) roundsToLive() engine.Count { return engine.Count{N: c.HP + c.Level, Noun: "round"} }
