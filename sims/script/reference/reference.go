// Package reference serves the sandbox, and can change in any release.
// It reads esengine.d.ts into plain data, for Help and for completion.
//
// It is no parser of TypeScript. It relies on the layout of that one file: a comment takes one line,
// and so does a member of a type.
package reference

import (
	"regexp"
	"slices"
	"strings"
)

// An Entry describes an export of the module, or a member of an exported type. Each overload has its own.
type Entry struct {
	Name      string
	Owner     string // the type that it is a member of, or "" for an export
	Section   string // the first sentence of the heading above it
	Signature string // on one line, without `export` and without a type's members
	Doc       string
	IsType    bool // it is an export that does not exist at run time
}

// exportIndent begins a line that stands directly in the module.
const exportIndent = "    "

var (
	exportStart = regexp.MustCompile(`^export (function|const|type|interface|class|enum) (\w+)`)
	// A member whose key is a symbol is only for the type checker, and does not match.
	memberStart = regexp.MustCompile(`^(?:readonly )?(\w+)(?:$|[?:(<]| =)`)
	// tidy removes what is left of the line breaks in a signature.
	tidy = strings.NewReplacer("( ", "(", ", )", ")", "= | ", "= ", "(| ", "(", "; }", " }")
)

// Parse returns the entries of the module that the text declares, in the order of the text.
func Parse(declarations string) []Entry {
	var r reader
	for line := range strings.Lines(declarations) {
		if strings.HasPrefix(line, "}") {
			break // The module ends here, and the globals follow.
		}
		r.read(line)
	}
	for i := range r.entries {
		r.entries[i].Signature = strings.TrimSuffix(tidy.Replace(r.entries[i].Signature), ";")
	}
	return r.entries
}

// A reader collects entries, a line at a time.
type reader struct {
	entries    []Entry
	section    string
	doc        string // of the next entry
	owner      string // the type whose body is open
	separator  string // between the members of that type
	unfinished bool   // the last entry's signature goes on in the next line
}

func (r *reader) read(line string) {
	text := strings.TrimSpace(line)
	switch {
	case strings.HasPrefix(text, "// ---- "):
		r.section, _, _ = strings.Cut(strings.TrimPrefix(text, "// ---- "), ". ")
	case strings.HasPrefix(text, "/**"):
		r.doc = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, "/**"), "*/"))
	case text == "" || strings.HasPrefix(text, "//"):
	case r.unfinished:
		last := &r.entries[len(r.entries)-1]
		last.Signature += " " + text
		r.unfinished = !isWhole(last.Signature)
	case strings.HasPrefix(line, exportIndent+"}"):
		r.owner = ""
	case r.owner != "":
		r.addMembers(r.owner, text)
	default:
		r.addExport(text)
	}
}

func (r *reader) add(entry Entry) {
	entry.Section, entry.Doc = r.section, r.doc
	r.entries, r.doc = append(r.entries, entry), ""
}

func (r *reader) addExport(text string) {
	match := exportStart.FindStringSubmatch(text)
	if match == nil {
		return
	}
	keyword, name, signature := match[1], match[2], strings.TrimPrefix(text, "export ")
	if keyword == "function" || keyword == "const" || keyword == "type" {
		r.add(Entry{Name: name, Signature: signature, IsType: keyword == "type"})
		r.unfinished = !isWhole(signature)
		return
	}
	head, body, _ := strings.Cut(signature, " {")
	r.add(Entry{Name: name, Signature: head, IsType: keyword == "interface"})
	r.separator = ";"
	if keyword == "enum" {
		r.separator = ","
	}
	if body == "" {
		r.owner = name
	}
	r.addMembers(name, strings.TrimSuffix(body, "}"))
}

// addMembers adds the members that stand on one line.
func (r *reader) addMembers(owner, text string) {
	member := ""
	for part := range strings.SplitAfterSeq(text, r.separator) {
		if member += part; !isBalanced(member) {
			continue // That separator was inside the member's type.
		}
		signature := strings.TrimSpace(strings.TrimSuffix(member, r.separator))
		if match := memberStart.FindStringSubmatch(signature); match != nil {
			r.add(Entry{Name: match[1], Owner: owner, Signature: signature})
		}
		member = ""
	}
}

// isWhole reports whether a declaration has reached its end.
func isWhole(text string) bool { return strings.HasSuffix(text, ";") && isBalanced(text) }

func isBalanced(text string) bool { return strings.Count(text, "{") == strings.Count(text, "}") }

// Values names the exports that exist at run time, each once.
func Values(entries []Entry) []string { return Members(entries, "") }

// Members names those of a type, each once.
func Members(entries []Entry, owner string) (names []string) {
	for _, entry := range entries {
		if entry.Owner == owner && !entry.IsType && !slices.Contains(names, entry.Name) {
			names = append(names, entry.Name)
		}
	}
	return names
}
