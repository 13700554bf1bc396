package store

import "encoding/json"

// circlesOf lists a campaign's circles with one seek each, where DISTINCT would read every row.
const circlesOf = `WITH RECURSIVE circles (circle) AS (
	SELECT min(circle) FROM sightings WHERE campaign = ?1
	UNION ALL
	SELECT (SELECT min(circle) FROM sightings WHERE campaign = ?1 AND circle > circles.circle) FROM circles WHERE circle IS NOT NULL)`

// AddSighting counts an entry for a circle of players. It must be the circle's newest.
func (tx *Tx) AddSighting(campaign int64, circle string, number int64) error {
	return tx.exec(`INSERT INTO sightings VALUES (?1, ?2, ?3,
		1 + coalesce((SELECT rank FROM sightings WHERE campaign = ?1 AND circle = ?2 ORDER BY number DESC LIMIT 1), 0))`,
		campaign, circle, number)
}

// DropSightings stops counting the entries after one.
func (tx *Tx) DropSightings(campaign, after int64) error {
	return tx.exec(circlesOf+` DELETE FROM sightings WHERE campaign = ?1 AND circle IN circles AND number > ?2`, campaign, after)
}

// Circles lists the circles for which a campaign counts entries.
func (tx *Tx) Circles(campaign int64) ([]string, error) {
	return all(each(tx, scanValue[string], circlesOf+` SELECT circle FROM circles WHERE circle IS NOT NULL`, campaign))
}

// CountSightings returns how many entries, up to and including one, the circles have between them.
func (tx *Tx) CountSightings(campaign int64, circles []string, upTo int64) (int64, error) {
	list, err := json.Marshal(circles)
	if err != nil {
		return 0, err
	}
	return first(each(tx, scanValue[int64], `SELECT coalesce(sum((
		SELECT rank FROM sightings WHERE campaign = ?1 AND circle = value AND number <= ?2 ORDER BY number DESC LIMIT 1
		)), 0) FROM json_each(?3)`, campaign, upTo, string(list)))
}

// Sightings lists the newest few of a circle's entries, from one backwards.
func (tx *Tx) Sightings(campaign int64, circle string, upTo int64, limit int) ([]int64, error) {
	return all(each(tx, scanValue[int64],
		`SELECT number FROM sightings WHERE campaign = ? AND circle = ? AND number <= ? ORDER BY number DESC LIMIT ?`, campaign, circle, upTo, limit))
}

// Rewritten reports whether an undo, a redo or an amend has come after an entry.
func (tx *Tx) Rewritten(campaign, after int64) (bool, error) {
	return first(each(tx, scanValue[bool],
		`SELECT EXISTS (SELECT 1 FROM entries WHERE campaign = ? AND number > ? AND kind IN ('undo', 'redo', 'amend'))`, campaign, after))
}
