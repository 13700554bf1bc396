package store

import (
	"context"
	"database/sql"
)

// Monitor notices writes, whichever process makes them. It holds one
// connection, and is for one goroutine.
type Monitor struct {
	conn    *sql.Conn
	version int64
}

// Monitor starts to notice writes.
func (db *DB) Monitor(ctx context.Context) (*Monitor, error) {
	conn, err := db.sql.Conn(ctx)
	return &Monitor{conn: conn}, db.explain(err)
}

// Changed reports whether anything was written since it was last called.
func (m *Monitor) Changed(ctx context.Context) (bool, error) {
	was := m.version
	err := m.conn.QueryRowContext(ctx, `PRAGMA data_version`).Scan(&m.version)
	return m.version != was, err
}

// Close gives the connection back.
func (m *Monitor) Close() error { return m.conn.Close() }
