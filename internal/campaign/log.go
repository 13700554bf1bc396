package campaign

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/spelltoll/spelltoll/internal/engine"
	"github.com/spelltoll/spelltoll/internal/store"
)

// Entries streams the entries that the filter picks. Read them while the desk is open.
func (c *Campaign) Entries(filter store.Filter) iter.Seq2[*Entry, error] {
	return func(yield func(*Entry, error) bool) {
		for row, err := range c.desk.tx.Rows(c.row.ID, filter) {
			var e *Entry
			if err == nil {
				e, err = entryOf(row)
			}
			if !yield(e, err) || err != nil {
				return
			}
		}
	}
}

// Log is a part of the journal, not yet read.
type Log struct {
	// All asks for the versions that an amend replaced, too.
	All bool

	campaign *Campaign
	filter   store.Filter
	last     int
}

// Entries streams the log, oldest first, with or without replaced versions.
func (l *Log) Entries(withReplaced bool) iter.Seq2[*Entry, error] {
	filter := l.filter
	filter.HideReplaced = !withReplaced
	if l.last > 0 {
		newest := filter
		newest.NewestFirst = true
		numbers, err := l.campaign.desk.tx.Numbers(l.campaign.row.ID, newest, l.last)
		if err != nil {
			return func(yield func(*Entry, error) bool) { yield(nil, err) }
		}
		if len(numbers) > 0 {
			filter.From = numbers[len(numbers)-1]
		}
	}
	return l.campaign.Entries(filter)
}

// ParseDate reads a real date, in the local time of now. A day means its start.
func ParseDate(word string, now time.Time) (time.Time, error) {
	word = strings.TrimSpace(word)
	if back := slices.Index([]string{"today", "yesterday"}, strings.ToLower(word)); back >= 0 {
		return time.Date(now.Year(), now.Month(), now.Day()-back, 0, 0, 0, 0, now.Location()), nil
	}
	for _, layout := range []string{"2006-1-2", "2006/1/2", "2006-1-2 15:04", "2006-1-2T15:04", time.DateTime, time.RFC3339} {
		if date, err := time.ParseInLocation(layout, word, now.Location()); err == nil {
			return date, nil
		}
	}
	return time.Time{}, engine.Invalid("%.40q is not a date. Write the year first, as in %s, or today or yesterday.", word, now.Format(time.DateOnly))
}

// Why is where one caster's numbers come from.
type Why struct {
	Clock   engine.Clock
	Caster  *CasterStatus
	Options []string
	// Entries are those since the caster was last settled, oldest first.
	Entries []*Entry
	// More means that there are earlier ones too.
	More bool
}

// Why gathers the rules and the entries behind a caster's present numbers.
func (c *Campaign) Why(name engine.Name) (*Why, error) {
	const mostEntries = 20
	status, err := c.Status(name)
	if err != nil {
		return nil, err
	}
	why := &Why{Clock: c.world.Clock, Caster: status.Casters[0], Options: ChangedOptions(c.world)}
	id := why.Caster.ID
	for e, err := range c.Entries(store.Filter{Caster: id, Timeline: true, NewestFirst: true}) {
		if err != nil {
			return nil, err
		}
		if e.Kind == store.KindAmend {
			continue
		}
		if why.More = len(why.Entries) == mostEntries; why.More {
			break
		}
		why.Entries = append(why.Entries, e)
		if settled, err := c.settledAfter(e, id); err != nil {
			return nil, err
		} else if settled {
			break
		}
	}
	slices.Reverse(why.Entries)
	return why, nil
}

func (c *Campaign) settledAfter(e *Entry, id engine.CasterID) (bool, error) {
	_, world, err := c.worldAfter(e.Header, e.State)
	if err != nil || world.Caster(id) == nil {
		return true, err
	}
	card, err := world.Card(world.Caster(id), nil)
	return card.Settled, err
}
