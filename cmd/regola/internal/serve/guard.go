package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"
)

// guarded lets only the page itself in. Another site cannot ask from a visitor's browser (Origin), nor by pointing its own name here (Host).
func guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy",
			"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")

		host, origin, site := strings.ToLower((&url.URL{Host: r.Host}).Hostname()), r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		switch {
		case host != "127.0.0.1" && host != "localhost":
			http.Error(w, "Open this page as 127.0.0.1 or localhost.", http.StatusForbidden)
		case origin != "" && !strings.EqualFold(origin, "http://"+r.Host), r.URL.Path != "/" && strings.HasSuffix(site, "-site"):
			http.Error(w, "Only the page itself may ask this.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// answering bounds a request's size and time, has it wait its turn, and stops it when its client has gone.
// A mistake in what was typed is an answer like any other.
func answering[T any](s *Server, compute func(context.Context, request) (T, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked, ok := readRequest(w, r)
		if !ok {
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), s.patience)
		defer cancel()
		result, err := inTurn(ctx, s.turns, func() (T, error) { return compute(ctx, asked) })
		switch {
		case err == nil:
			send(w, result)
		case ctx.Err() != nil:
			send(w, answer{HTML: s.problems(problem("this takes more than the minute that the page allows", "ask for less, or use regola odds in a terminal"))})
		default:
			send(w, answer{HTML: s.problems(err)})
		}
	})
}

// readRequest reads the body to its end, after which the server notices a client that hangs up.
func readRequest(w http.ResponseWriter, r *http.Request) (asked request, ok bool) {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		http.Error(w, "Send JSON.", http.StatusUnsupportedMediaType)
		return asked, false
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequest))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		http.Error(w, "The question and the scratch box may hold 256 kB together. Put longer rules in a file.", http.StatusRequestEntityTooLarge)
		return asked, false
	}
	if err != nil || json.Unmarshal(body, &asked) != nil {
		http.Error(w, "The request cannot be read.", http.StatusBadRequest)
		return asked, false
	}
	return asked, true
}

func inTurn[T any](ctx context.Context, turns chan struct{}, compute func() (T, error)) (result T, err error) {
	select {
	case turns <- struct{}{}:
	case <-ctx.Done():
		return result, ctx.Err()
	}
	defer func() {
		<-turns
		if cause := recover(); cause != nil {
			err = problem(fmt.Sprintf("regola itself has gone wrong: %v", cause), "please report this, with the question and the rule files")
		}
	}()
	return compute()
}
