package table

import (
	"context"
	"net/http"
)

const (
	cookieName = "spelltoll"
	cookieLife = 400 * 24 * 60 * 60 // seconds: the longest that browsers allow
)

// Cookie returns the cookie that holds a token in a browser. The empty token clears it.
// It is Lax, not Strict, because a link opened from a camera or a chat counts as cross-site.
func Cookie(token string) *http.Cookie {
	cookie := &http.Cookie{Name: cookieName, Value: token, Path: "/", MaxAge: cookieLife, HttpOnly: true, SameSite: http.SameSiteLaxMode}
	if token == "" {
		cookie.MaxAge = -1
	}
	return cookie
}

// CookieToken returns the token in a request's cookie, or "".
func CookieToken(r *http.Request) string {
	if cookie, err := r.Cookie(cookieName); err == nil {
		return cookie.Value
	}
	return ""
}

// Enter trades the token in a link for the one that the browser's cookie should
// hold, given the one that it holds now. It writes nothing. A player or the Game
// Master who opens a join link stays who they were.
//
// For a [Handover] link, keep is empty: leave the cookie alone, ask, and call [Table.TakeOver].
func (t *Table) Enter(ctx context.Context, link, held string) (caller Caller, keep string, _ error) {
	caller, err := t.Identify(ctx, link)
	if err != nil || caller.Role == Handover {
		return caller, "", err
	}
	if caller.Role == Guest {
		if was, err := t.Identify(ctx, held); err == nil && (was.Role == GameMaster || was.Role == Player && was.Campaign.Is(caller.Campaign)) {
			return was, held, nil
		}
	}
	return caller, link, nil
}
