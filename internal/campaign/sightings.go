package campaign

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spelltoll/spelltoll/internal/engine"
	"github.com/spelltoll/spelltoll/internal/store"
)

// Each live entry that players can see is counted twice: in openCircle, and in
// one circle for when sheets are private. That is wholeTable, or else the ids of
// the casters whose players see it, such as "3 5".
const (
	openCircle = "open"
	wholeTable = "all"
)

// onPlayersTimeline leaves out amend's own entry, which a later amend of something hidden would remove.
func (e *Entry) onPlayersTimeline() bool { return e.Kind.OnTimeline() && e.Kind != store.KindAmend }

// privateCircle returns the entry's circle for private sheets, or "" if no player sees it.
func (e *Entry) privateCircle() string {
	var ids []string
	for _, line := range e.Lines {
		if line.Secret {
			continue
		}
		if len(line.About) == 0 {
			return wholeTable
		}
		for _, id := range line.About {
			ids = append(ids, circleWord(id))
		}
	}
	slices.Sort(ids)
	return strings.Join(slices.Compact(ids), " ")
}

func circleWord(id engine.CasterID) string { return strconv.FormatInt(int64(id), 10) }

// countForPlayers takes the newest live entry into players' counts.
func (c *Campaign) countForPlayers(e *Entry) error {
	circle := e.privateCircle()
	if circle == "" || e.Standing != store.Live || !e.onPlayersTimeline() {
		return nil
	}
	if err := c.desk.tx.AddSighting(c.row.ID, openCircle, e.Number); err != nil {
		return err
	}
	return c.desk.tx.AddSighting(c.row.ID, circle, e.Number)
}

// recountForPlayers follows the timeline to another branch. The revived entries come newest first.
func (c *Campaign) recountForPlayers(fork int64, revived []int64) error {
	if err := c.desk.tx.DropSightings(c.row.ID, fork); err != nil {
		return err
	}
	for _, number := range slices.Backward(revived) {
		e, err := c.Entry(number)
		if err == nil {
			err = c.countForPlayers(e)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// numbering is a player's entry numbers.
type numbering struct {
	c       *Campaign
	circles []string
}

func (l Lens) numbering() (numbering, error) {
	if !l.v.Private {
		return numbering{l.c, []string{openCircle}}, nil
	}
	circles, err := l.c.desk.tx.Circles(l.c.row.ID)
	outside := func(circle string) bool {
		ids := strings.Fields(circle)
		return circle != wholeTable && !slices.ContainsFunc(l.v.Casters, func(id engine.CasterID) bool { return slices.Contains(ids, circleWord(id)) })
	}
	return numbering{l.c, slices.DeleteFunc(circles, outside)}, err
}

// shown counts the player's entries up to and including a stored one.
func (n numbering) shown(stored int64) (int64, error) {
	return n.c.desk.tx.CountSightings(n.c.row.ID, n.circles, stored)
}

// stored finds, by halving, the first stored entry at which the player's count reaches shown.
func (n numbering) stored(shown int64) (int64, error) {
	low, high := int64(0), n.c.row.Last
	for low < high {
		middle := (low + high) / 2
		count, err := n.shown(middle)
		switch {
		case err != nil:
			return 0, err
		case count < shown:
			low = middle + 1
		default:
			high = middle
		}
	}
	return low, nil
}

// newest lists the player's last few stored entries up to one, oldest first.
func (n numbering) newest(upTo int64, limit int) ([]int64, error) {
	var numbers []int64
	for _, circle := range n.circles {
		more, err := n.c.desk.tx.Sightings(n.c.row.ID, circle, upTo, limit)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, more...)
	}
	slices.Sort(numbers)
	return numbers[max(0, len(numbers)-limit):], nil
}
