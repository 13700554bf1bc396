package web

import (
	"net/http"

	"github.com/spelltoll/spelltoll/internal/table"
)

// enter trades a link's token for a cookie, so that it leaves the address bar. A link that
// moves a claim only asks: a chat program that previews it must not use it up.
func enter(v *visit) error {
	held := table.CookieToken(v.r)
	caller, keep, err := v.table.Enter(v.ctx, v.r.PathValue("token"), held)
	if err != nil {
		return err
	}
	if caller.Role == table.Handover {
		holder, _ := v.table.Identify(v.ctx, held) // a browser with no cookie is nobody yet
		return v.render(takeOverPage(v.theme, caller, holder))
	}
	http.SetCookie(v.w, table.Cookie(keep))
	return v.redirect("/table")
}

func takeOver(v *visit) error {
	link, err := v.table.Identify(v.ctx, v.r.PathValue("token"))
	if err != nil {
		return err
	}
	holder, _ := v.table.Identify(v.ctx, table.CookieToken(v.r))
	token, err := v.table.TakeOver(v.ctx, link, holder, v.r.PostFormValue("name"))
	if err != nil {
		return err
	}
	v.keep(token)
	return v.redirect("/table")
}

// keep gives the browser its new token, if there is one.
func (v *visit) keep(token string) {
	if token != "" {
		http.SetCookie(v.w, table.Cookie(token))
	}
}
