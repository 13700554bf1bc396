// Package campaign is the one write path: every front end changes a campaign
// through it. It runs commands on the engine, journals them, and takes them back.
//
// A [Shelf] is a database of campaigns. A [Desk] is one transaction on it, and
// runs lines of the command language. A [Campaign] is one campaign on a desk.
package campaign

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/spelltoll/spelltoll/internal/store"
)

// Shelf is the campaigns in one database file. It is safe for concurrent use.
type Shelf struct {
	Path  string
	Rules *Rulebook
	// Now is the real time, for the dates of entries.
	Now func() time.Time

	mu sync.Mutex
	db *store.DB
}

// DB opens the database on first use, and makes it if there is none.
func (s *Shelf) DB(ctx context.Context) (_ *store.DB, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.db == nil {
		s.db, err = store.Open(ctx, s.Path)
	}
	return s.db, err
}

// Close closes the database, if it was opened.
func (s *Shelf) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.db == nil {
		return nil
	}
	db := s.db
	s.db = nil
	return db.Close()
}

// Read calls f with a desk that cannot write. Its campaign is the one named, or
// the current one if the name is empty. Reading never makes the file.
func (s *Shelf) Read(ctx context.Context, name string, f func(*Desk) error) error {
	if s.absent() {
		return f(s.desk(ctx, nil, name))
	}
	db, err := s.DB(ctx)
	if err != nil {
		return err
	}
	return db.Read(ctx, func(tx *store.Tx) error { return f(s.desk(ctx, tx, name)) })
}

func (s *Shelf) absent() bool {
	_, err := os.Stat(s.Path)
	return errors.Is(err, fs.ErrNotExist)
}

// Write calls f with a desk, and stores all that it did or, on an error, none of it.
func (s *Shelf) Write(ctx context.Context, name string, f func(*Desk) error) error {
	db, err := s.DB(ctx)
	if err != nil {
		return err
	}
	return db.Write(ctx, func(tx *store.Tx) error { return f(s.desk(ctx, tx, name)) })
}

// View calls f with a campaign that it must not change.
func (s *Shelf) View(ctx context.Context, name string, f func(*Campaign) error) error {
	return s.Read(ctx, name, onCampaign(f))
}

// Update calls f with a campaign, and stores all that it did or none of it.
func (s *Shelf) Update(ctx context.Context, name string, f func(*Campaign) error) error {
	return s.Write(ctx, name, onCampaign(f))
}

func onCampaign(f func(*Campaign) error) func(*Desk) error {
	return func(d *Desk) error {
		c, err := d.Campaign()
		if err != nil {
			return err
		}
		return f(c)
	}
}

// Exec runs one command in a transaction of its own. A change is shown only
// once it is on disk; a log is shown as it is read.
func (s *Shelf) Exec(ctx context.Context, name string, request Request, show func(Reply) error) error {
	var reply Reply
	exec := func(d *Desk) (err error) {
		reply, err = d.Exec(request)
		return err
	}
	if own, _ := findCommand(request.Words); own != nil && own.readOnly {
		return s.Read(ctx, name, func(d *Desk) error {
			if err := exec(d); err != nil {
				return err
			}
			return show(reply)
		})
	}
	if s.absent() { // a trial first, so that a mistyped command or path leaves no empty file
		if err := exec(s.desk(ctx, nil, name)); err != nil {
			return err
		}
	}
	if err := s.Write(ctx, name, exec); err != nil {
		return err
	}
	return show(reply)
}
