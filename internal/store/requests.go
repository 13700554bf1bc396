package store

import (
	"database/sql"
	"time"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// Request is something that a player has asked of the Game Master.
type Request struct {
	ID      string
	Player  int64
	Caster  engine.CasterID
	Command string
	// Entry is the entry to take back, or 0 if Command is to be given.
	Entry int64
	State string
	At    time.Time
}

// AddRequest inserts a request.
func (tx *Tx) AddRequest(campaign int64, r Request) error {
	return tx.exec(`INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, r.ID, campaign, r.Player, r.Caster, r.Command, r.Entry, r.State, r.At.Unix())
}

// Requests lists a campaign's requests, oldest first.
func (tx *Tx) Requests(campaign int64) ([]Request, error) {
	scan := func(rows *sql.Rows) (r Request, _ error) {
		err := rows.Scan(&r.ID, &r.Player, &r.Caster, &r.Command, &r.Entry, &r.State, unixTime{&r.At})
		return r, err
	}
	return all(each(tx, scan, `SELECT id, player, caster, command, entry, state, at FROM requests WHERE campaign = ? ORDER BY rowid`, campaign))
}

// SettleRequest gives a request its last state. Of those settled for its
// caster, only the newest few are kept.
func (tx *Tx) SettleRequest(campaign int64, r Request, kept int) error {
	err := tx.exec(`DELETE FROM requests WHERE rowid IN (
		SELECT rowid FROM requests WHERE campaign = ? AND caster = ? AND state != 'waiting' ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
		campaign, r.Caster, kept-1)
	if err != nil {
		return err
	}
	return tx.exec(`UPDATE requests SET state = ? WHERE id = ?`, r.State, r.ID)
}
