package server

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// policy allows no inline script or style, nothing from another site, and no framing.
const policy = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"

func setHeaders(h http.Header) {
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("X-Frame-Options", "DENY")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
	h.Set("Referrer-Policy", "same-origin") // with no-referrer, browsers send our own forms with no origin
	h.Set("Cache-Control", "no-store")      // a handler of files that never change may say otherwise
}

// guard turns away what another site's page sends through a browser at the table.
func (s *Site) guard(next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		setHeaders(w.Header())
		switch origin := r.Header.Get("Origin"); {
		case !s.isOurs(r):
			// A site can point its own name at this machine, and then its Origin matches its Host.
			http.Error(w, "This table does not answer to that host name. Use the address that spelltoll serve printed.", http.StatusForbidden)
		case origin != "" && !strings.EqualFold(origin, "http://"+r.Host):
			http.Error(w, "This table takes no requests from other sites' pages.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isOurs reports whether the request names this machine. The port may differ, as through a tunnel.
func (s *Site) isOurs(r *http.Request) bool {
	host := strings.ToLower(strings.TrimSuffix((&url.URL{Host: r.Host}).Hostname(), "."))
	if isLoopback(host) || slices.Contains(s.hosts, host) {
		return true
	}
	// The laptop may have been given another address since it started.
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ok && local.AddrPort().Addr().Unmap().String() == host
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}
