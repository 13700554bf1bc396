// Package store keeps campaigns in one SQLite file. It knows rows, not rules:
// what an entry says is JSON that the campaign package writes and reads.
package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/ncruces/go-sqlite3/driver"
)

// DB is an open database. It is safe for concurrent use, by several processes too.
type DB struct {
	sql  *sql.DB
	path string
}

// Writers take the lock as they begin, and wait their turn for it: a deferred
// transaction that finds the file changed under it can only fail.
const settings = "_txlock=immediate&_pragma=busy_timeout(300000)&_pragma=synchronous(full)"

// Open opens the database at path, and makes or migrates it if need be.
func Open(ctx context.Context, path string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	db := &DB{path: path}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, db.explain(err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings}
	if db.sql, err = driver.Open(address.String()); err != nil {
		return nil, db.explain(err)
	}
	if err := db.makeCurrent(ctx); err != nil {
		return nil, errors.Join(db.explain(err), db.Close())
	}
	return db, nil
}

// OpenScratch opens a private database that vanishes when it is closed. SQLite
// keeps it in memory, and spills to a temporary file only as it grows.
func OpenScratch(ctx context.Context) (*DB, error) {
	conn, err := driver.Open("file:?_txlock=immediate")
	if err != nil {
		return nil, err
	}
	conn.SetMaxOpenConns(1) // each connection would get a database of its own
	db := &DB{sql: conn, path: "The temporary database"}
	if err := db.migrate(ctx); err != nil {
		return nil, errors.Join(db.explain(err), db.Close())
	}
	return db, nil
}

// Close closes the database.
func (db *DB) Close() error { return db.sql.Close() }

// Read calls f with one consistent view of the database. It holds up no writer.
func (db *DB) Read(ctx context.Context, f func(*Tx) error) error {
	return db.transact(ctx, &sql.TxOptions{ReadOnly: true}, f)
}

// Write calls f as the only writer. Once it returns nil all that f wrote is on
// disk, and otherwise none of it is. Never wait for a person inside f.
func (db *DB) Write(ctx context.Context, f func(*Tx) error) error {
	return db.transact(ctx, nil, f)
}

func (db *DB) transact(ctx context.Context, options *sql.TxOptions, f func(*Tx) error) error {
	tx, err := db.sql.BeginTx(ctx, options)
	if err != nil {
		return db.explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // it only matters after a failure, which is already being reported
	if err := f(&Tx{ctx: ctx, sql: tx, statements: map[string]*sql.Stmt{}}); err != nil {
		return db.explain(err)
	}
	return db.explain(tx.Commit())
}

// KeepOpen bounds the connections, and keeps them between uses. Each has a
// cache of its own, so a server with many callers must not open one for each.
func (db *DB) KeepOpen(connections int) {
	db.sql.SetMaxOpenConns(connections)
	db.sql.SetMaxIdleConns(connections)
}
