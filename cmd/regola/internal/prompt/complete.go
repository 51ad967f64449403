package prompt

import (
	"slices"
	"strings"
	"unicode"

	"github.com/regola/regola/dsl/syntax"
	"github.com/regola/regola/interp"
)

// A Vocabulary is what can be typed.
type Vocabulary struct {
	Rules    *interp.Description
	Commands []string
	Names    []string // that play has given
}

func keywords() []string {
	return []string{"character", "group", "let", "if", "for", "while", "say", "expect"}
}

// IsKeyword reports whether a statement of the language can start with the word.
func IsKeyword(word string) bool { return slices.Contains(keywords(), syntax.Fold(word)) }

func inName(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// IsName reports whether a text is one name.
func IsName(text string) bool {
	names, err := syntax.Cell{Text: text}.Names()
	return err == nil && len(names) == 1 && names[0].Text == text
}

// lastWord cuts a text before the name with which it ends.
func lastWord(text string) (head, word string) {
	head = strings.TrimRightFunc(text, inName)
	return head, text[len(head):]
}

// Complete gives the words that could end a line, in place of its text from start on.
// Where the place expects a kind of thing, such as a row of one table, only those are given if any match.
func Complete(v Vocabulary, before string) (start int, words []string) {
	head, typed := lastWord(before)
	for _, candidates := range v.candidates(head) {
		words = slices.DeleteFunc(candidates, func(word string) bool { return !strings.HasPrefix(syntax.Fold(word), syntax.Fold(typed)) })
		if len(words) > 0 {
			break
		}
	}
	// The editor extends a line by what all the words share, so they must agree with its letter case.
	for i, word := range words {
		if len(words) > 1 && len(word) >= len(typed) && strings.EqualFold(word[:len(typed)], typed) {
			words[i] = typed + word[len(typed):]
		}
	}
	slices.Sort(words)
	return len(head), slices.Compact(words)
}

// candidates come in tiers, the likeliest first.
func (v Vocabulary) candidates(head string) [][]string {
	code := codeOf(head)
	if strings.Count(code, `"`)%2 == 1 {
		return nil
	}
	if owner, dotted := strings.CutSuffix(code, "."); dotted && !strings.HasSuffix(owner, ".") {
		return [][]string{v.members(owner)}
	}
	switch first := strings.ToLower(strings.Trim(code, " /:")); {
	case first == "":
		return [][]string{slices.Concat(v.Commands, keywords(), v.declared("action"), v.characters("")), v.everything()}
	case first == "dice":
		return [][]string{{"real", "auto"}}
	case first == "show" || first == "help":
		return [][]string{slices.Concat(v.Names, v.declared("", "table", "sheet", "rule", "action", "character", "group"))}
	case first == "status" || first == "forget":
		return [][]string{v.characters("")}
	case strings.HasSuffix(code, " is "), strings.HasSuffix(code, " is not "):
		return [][]string{v.outcomes(code), v.rows("")}
	}
	if _, amount := lastWord(strings.TrimSuffix(code, " ")); amount != "" && strings.Trim(amount, "0123456789") == "" {
		return [][]string{append(v.declared("unit"), "of ")}
	}
	expected, names := v.argument(code)
	return [][]string{v.ofType(expected), names, v.everything()}
}

// written is a declaration as it is typed: what takes values opens its bracket.
func written(d interp.Declaration) string {
	if len(d.Params) > 0 || d.Kind == "sheet" {
		return d.Name + "("
	}
	return d.Name
}

// declared lists the names of some kinds. After an empty kind they come without brackets.
func (v Vocabulary) declared(kinds ...string) (names []string) {
	for _, d := range v.Rules.Declarations {
		if name := written(d); slices.Contains(kinds, d.Kind) {
			if kinds[0] == "" {
				name = strings.TrimSuffix(name, "(")
			}
			names = append(names, name)
		}
	}
	return names
}

func (v Vocabulary) find(name string) *interp.Declaration {
	i := slices.IndexFunc(v.Rules.Declarations, func(d interp.Declaration) bool {
		return d.Kind != "unit" && syntax.Fold(d.Name) == syntax.Fold(name)
	})
	if i < 0 {
		return nil
	}
	return &v.Rules.Declarations[i]
}

// characters lists those of a type, or all, and the names from let, whose type is not known.
func (v Vocabulary) characters(ofType string) []string {
	names := slices.DeleteFunc(slices.Clone(v.Names), func(name string) bool { return v.find(name) != nil })
	for _, d := range v.Rules.Declarations {
		if (d.Kind == "character" || d.Kind == "group") && (ofType == "" || d.Type == ofType) {
			names = append(names, written(d))
		}
	}
	return names
}

// rows lists those of a table, or of all.
func (v Vocabulary) rows(table string) (names []string) {
	for _, d := range v.Rules.Declarations {
		if table == "" || d.Name == table {
			for _, row := range d.Rows {
				names = append(names, row.Names...)
			}
		}
	}
	return names
}

func (v Vocabulary) everything() []string {
	names := slices.Concat(v.Names, v.rows(""), v.declared("table", "sheet", "rule", "action", "character", "group"))
	for _, builtin := range v.Rules.Builtins {
		names = append(names, written(builtin))
	}
	return names
}

func (v Vocabulary) ofType(t string) []string {
	switch d := v.find(strings.TrimPrefix(t, "list of ")); {
	case t == "bool":
		return []string{"yes", "no"}
	case d == nil:
		return nil
	case d.Kind == "table":
		return v.rows(d.Name)
	}
	return v.characters(t)
}

func (v Vocabulary) outcomes(code string) (names []string) {
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return !inName(r) }) {
		if d := v.find(word); d != nil {
			names = append(names, d.Outcomes...)
		}
	}
	return names
}

// members lists what can follow the dot after some code.
func (v Vocabulary) members(code string) (names []string) {
	if inside, called := strings.CutSuffix(code, ")"); called {
		code, _, _ = openBracket(inside)
	}
	head, name := lastWord(code)
	owners := v.owners(name, strings.HasSuffix(head, "."))
	for _, d := range v.Rules.Declarations {
		if len(d.Params) > 0 && slices.ContainsFunc(owners, func(owner string) bool { return owner == d.Params[0].Type }) {
			if len(d.Params) == 1 {
				d.Params = nil
			}
			names = append(names, written(d))
		}
		if slices.Contains(owners, d.Name) && d.Kind != "unit" {
			for _, field := range d.Fields {
				names = append(names, field.Name)
			}
		}
		if slices.Contains(owners, "per "+d.Name) {
			names = append(names, v.rows(d.Name)...)
		}
	}
	return names
}

// owners gives the sheets, tables or actions whose members a name has; "per race" stands for the rows of race.
func (v Vocabulary) owners(name string, isMember bool) (types []string) {
	is := func(other string) bool { return syntax.Fold(other) == syntax.Fold(name) }
	if d := v.find(name); d != nil && !isMember {
		return []string{map[string]string{"table": "per " + d.Name, "sheet": d.Name, "action": d.Name, "character": d.Type, "rule": d.Type}[d.Kind]}
	}
	for _, d := range v.Rules.Declarations {
		if i := slices.IndexFunc(d.Fields, func(f interp.Field) bool { return is(f.Name) }); isMember && i >= 0 {
			t := d.Fields[i].Type
			types = append(types, t[strings.LastIndex(t, " per ")+1:])
		} else if slices.ContainsFunc(d.Rows, func(row interp.TableRow) bool { return slices.ContainsFunc(row.Names, is) }) {
			types = append(types, d.Name)
		}
	}
	if types == nil { // such as a let or foes[1], which most likely is a character
		return v.declared("", "sheet")
	}
	return types
}

// openBracket cuts code at its last bracket that is still open, and gives the arguments after it.
func openBracket(code string) (before string, bracket byte, arguments []string) {
	end, closed := len(code), 0
	for i := len(code) - 1; i >= 0; i-- {
		switch c := code[i]; {
		case strings.IndexByte(")]}", c) >= 0:
			closed++
		case strings.IndexByte("([{", c) >= 0 && closed > 0:
			closed--
		case closed == 0 && strings.IndexByte("([{,", c) >= 0:
			if arguments, end = slices.Insert(arguments, 0, strings.TrimSpace(code[i+1:end])), i; c != ',' {
				return code[:i], c, arguments
			}
		}
	}
	return "", 0, nil
}

// argument gives the type that a call expects at the end of code, and the names that could be given there.
func (v Vocabulary) argument(code string) (expected string, names []string) {
	before, bracket, arguments := openBracket(code)
	if bracket == '[' || bracket == '{' {
		outer, _ := v.argument(before)
		if _, table, isPer := strings.Cut(outer, " per "); isPer {
			for _, row := range v.rows(table) {
				names = append(names, row+": ")
			}
		}
		return strings.TrimPrefix(outer, "list of "), names
	}
	head, callee := lastWord(before)
	d := v.find(callee)
	if d != nil && d.Kind == "character" {
		d = v.find(d.Type)
	}
	if d == nil {
		return "", nil
	}
	params := d.Params
	if d.Kind == "sheet" {
		params = d.Fields
	} else if strings.HasSuffix(head, ".") && len(params) > 0 {
		params = params[1:]
	}
	return argumentAmong(params, arguments, d.Kind != "sheet")
}

func argumentAmong(params []interp.Field, arguments []string, positional bool) (expected string, names []string) {
	given, last := map[string]bool{}, len(arguments)-1
	for i, argument := range arguments {
		if name, _, named := strings.Cut(argument, ":"); named && IsName(name) {
			given[syntax.Fold(name)], positional = true, false
		} else if positional && i < last && i < len(params) {
			given[syntax.Fold(params[i].Name)] = true
		}
	}
	for i, param := range params {
		key := syntax.Fold(param.Name)
		if positional && i == last && (param.Default == "" || arguments[last] != "") || strings.HasPrefix(syntax.Fold(arguments[last]), key+":") {
			expected = param.Type
		}
		if !given[key] && arguments[last] == "" {
			names = append(names, param.Name+": ")
		}
	}
	return expected, names
}
