package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
)

// Format is the version of the database that this program writes. Each
// migration ends by setting user_version, and the last sets it to this.
const Format = 1

// applicationID marks a file as ours. It spells "TOLL".
const applicationID = 0x544f4c4c

//go:embed migrations/*.sql
var migrations embed.FS

// makeCurrent migrates the database if it is behind. Goose would write to a
// newer or a foreign file, and has no lock for SQLite, so both are seen to here.
func (db *DB) makeCurrent(ctx context.Context) error {
	if current, err := db.isCurrent(ctx); current || err != nil {
		return err
	}
	lock := flock.New(db.path + ".lock")
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return err
	}
	err := db.migrateIfBehind(ctx)
	if err = errors.Join(err, lock.Unlock()); err == nil {
		// Whoever takes the lock from now on has nothing to do, so a lost race is harmless.
		_ = os.Remove(lock.Path())
	}
	return err
}

func (db *DB) migrateIfBehind(ctx context.Context) error {
	if current, err := db.isCurrent(ctx); current || err != nil {
		return err
	}
	// The mark goes first, so that a racing process never takes a half-made file for a foreign one.
	if _, err := db.sql.ExecContext(ctx, fmt.Sprintf("PRAGMA application_id = %d; PRAGMA journal_mode = wal", applicationID)); err != nil {
		return err
	}
	return db.migrate(ctx)
}

func (db *DB) isCurrent(ctx context.Context) (current bool, _ error) {
	err := db.Read(ctx, func(tx *Tx) error {
		var id, format, changes int
		for pragma, value := range map[string]*int{"application_id": &id, "user_version": &format, "schema_version": &changes} {
			if err := tx.sql.QueryRowContext(ctx, "PRAGMA "+pragma).Scan(value); err != nil {
				return err
			}
		}
		switch empty := id == 0 && format == 0 && changes == 0; {
		case id != applicationID && !empty:
			return db.notOurs()
		case format > Format:
			return fmt.Errorf("%s was written by a newer spelltoll: it is format %d, and this one reads up to %d. Upgrade spelltoll. The file is as it was.", db.path, format, Format)
		}
		current = format == Format
		return nil
	})
	return current, err
}

func (db *DB) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db.sql, files, goose.WithTableName("migrations"))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}
