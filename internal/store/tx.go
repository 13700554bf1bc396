package store

import (
	"context"
	"database/sql"
	"iter"
	"time"
)

// Tx is a transaction. It is valid only during the function that it was passed to.
type Tx struct {
	ctx        context.Context
	sql        *sql.Tx
	statements map[string]*sql.Stmt
}

// exec runs a statement, prepared once: a long script runs the same few many times.
func (tx *Tx) exec(query string, args ...any) error {
	statement, ok := tx.statements[query]
	if !ok {
		var err error
		if statement, err = tx.sql.PrepareContext(tx.ctx, query); err != nil {
			return err
		}
		tx.statements[query] = statement
	}
	_, err := statement.ExecContext(tx.ctx, args...)
	return err
}

// each streams a query's rows. After an error it yields no more.
func each[T any](tx *Tx, scan func(*sql.Rows) (T, error), query string, args ...any) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		rows, err := tx.sql.QueryContext(tx.ctx, query, args...)
		if err != nil {
			yield(none, err)
			return
		}
		defer rows.Close()
		for rows.Next() {
			if item, err := scan(rows); !yield(item, err) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(none, err)
		}
	}
}

// all collects a query's rows.
func all[T any](rows iter.Seq2[T, error]) ([]T, error) {
	var items []T
	for item, err := range rows {
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

// first returns a query's first row, or [ErrNotFound].
func first[T any](rows iter.Seq2[T, error]) (none T, _ error) {
	for item, err := range rows {
		return item, err
	}
	return none, ErrNotFound
}

func scanValue[T any](rows *sql.Rows) (value T, _ error) {
	err := rows.Scan(&value)
	return value, err
}

// unixTime scans Unix seconds.
type unixTime struct{ to *time.Time }

func (u unixTime) Scan(value any) error {
	var seconds sql.NullInt64
	err := seconds.Scan(value)
	*u.to = time.Unix(seconds.Int64, 0)
	return err
}
