package store

import (
	"database/sql"
	"time"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// Token is what a secret link stands for. A field that does not apply is zero.
type Token struct {
	ID       int64
	Role     string
	Campaign int64
	Player   int64
	Caster   engine.CasterID
	At       time.Time
}

const tokenColumns = `id, role, coalesce(campaign, CASE role WHEN 'guest' THEN (SELECT min(id) FROM campaigns) END, 0), coalesce(player, 0), caster, at`

func scanToken(rows *sql.Rows) (t Token, _ error) {
	err := rows.Scan(&t.ID, &t.Role, &t.Campaign, &t.Player, &t.Caster, unixTime{&t.At})
	return t, err
}

// AddToken stores a token under its hash, and sets its ID.
func (tx *Tx) AddToken(hash []byte, t *Token) (err error) {
	t.ID, err = first(each(tx, scanValue[int64],
		`INSERT INTO tokens (hash, role, campaign, player, caster, at) VALUES (?, ?, nullif(?, 0), nullif(?, 0), ?, ?) RETURNING id`,
		hash, t.Role, t.Campaign, t.Player, t.Caster, t.At.Unix()))
	return err
}

// Token returns the token with that hash, or [ErrNotFound].
func (tx *Tx) Token(hash []byte) (Token, error) {
	return first(each(tx, scanToken, `SELECT `+tokenColumns+` FROM tokens WHERE hash = ?`, hash))
}

// Tokens lists every token, oldest first.
func (tx *Tx) Tokens() ([]Token, error) {
	return all(each(tx, scanToken, `SELECT `+tokenColumns+` FROM tokens ORDER BY id`))
}

// TokenIDs lists every token's ID, in order.
func (tx *Tx) TokenIDs() ([]int64, error) {
	return all(each(tx, scanValue[int64], `SELECT id FROM tokens ORDER BY id`))
}

// DropToken deletes a token.
func (tx *Tx) DropToken(id int64) error { return tx.exec(`DELETE FROM tokens WHERE id = ?`, id) }

// DropHandovers deletes the tokens that would move a caster's claim.
func (tx *Tx) DropHandovers(campaign int64, caster engine.CasterID) error {
	return tx.exec(`DELETE FROM tokens WHERE campaign = ? AND caster = ?`, campaign, caster)
}
