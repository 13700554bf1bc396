package osr

import "github.com/spelltoll/spelltoll/internal/engine"

// never is longer than any stretch of time that can pass.
const never = engine.MaxClock

// elapse passes time for one caster: the day turns, and they bleed, rest or stay awake.
func elapse(t *engine.Turn, c *caster, d engine.Seconds, resting bool) error {
	before := *c
	if d >= untilMidnight(t) {
		c.PreparedToday = false
	}
	var rested engine.Seconds
	switch c.condition(t) {
	case dead:
	case bleeding:
		c.bleed(t, d)
	default:
		c.stopBleeding() // the option may have been turned off since the wound
		if rested = d; !resting {
			rested = min(d, c.untilAwake(t))
		}
		c.rest(t, rested)
	}
	c.OutFor = max(0, c.OutFor-d)
	if t.Explaining() {
		c.sayElapsed(t, &before, d)
	}
	if rested < d {
		c.breakRest(t)
	}
	return nil
}

// bleed takes 1 hp for each full round, and stops at death.
func (c *caster) bleed(t *engine.Turn, d engine.Seconds) {
	length := round(t)
	bled := min(c.Bled, length-1) + d // a part of a round stays one if the book changes
	c.Bled = bled % length
	c.setHP(max(c.HP-int(bled/length), -c.Level))
}

// rest counts towards preparing, and heals for each full day's worth.
func (c *caster) rest(t *engine.Turn, d engine.Seconds) {
	c.RestOwed = max(0, c.RestOwed-d)
	mended := c.Mended + d
	c.Mended = mended % engine.Day
	c.regain(int(mended/engine.Day) * healingOption.Get(t))
}

// untilHP is how much rest would bring the caster to that many hit points.
func (c *caster) untilHP(t *engine.Turn, hp int) engine.Seconds {
	daily := healingOption.Get(t)
	switch {
	case c.HP >= hp:
		return 0
	case daily == 0:
		return never
	}
	days := (hp - c.HP + daily - 1) / daily
	return engine.Seconds(days)*engine.Day - c.Mended
}

// untilAwake is how long a stable caster stays unconscious, and so rests whatever the others do.
func (c *caster) untilAwake(t *engine.Turn) engine.Seconds { return max(c.OutFor, c.untilHP(t, 1)) }

func (c *caster) sayElapsed(t *engine.Turn, before *caster, d engine.Seconds) {
	switch change := c.HP - before.HP; {
	case change < 0:
		t.Bad(c, "%s bleeds for %s: %s.", c, engine.Count{N: -change, Noun: "round"}, c.hpSince(before.HP))
	case change > 0:
		t.Good(c, "%s heals %d, at %d for each 24 hours of rest: %s.", c, change, healingOption.Get(t), c.hpSince(before.HP))
	}
	now := c.condition(t)
	if was := before.condition(t); was == unconscious && now == ok && before.untilAwake(t) < d {
		t.Good(c, "%s wakes after %s, at %s.", c, before.untilAwake(t), t.When(before.untilAwake(t)))
	} else {
		c.sayCondition(t, was)
	}
	switch {
	case now != ok:
	case c.mayPrepare() && !before.mayPrepare():
		t.Good(c, "%s may prepare spells again.", c)
	case c.RestOwed == 0 && before.RestOwed > 0:
		t.Say(c, "%s has rested 8 hours, and may prepare again after midnight.", c)
	}
}
