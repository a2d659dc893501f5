package advice

import "github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"

// This file finds where statements begin and end, with or without semicolons.

// isHeader reports whether a token is the bracket that ends `if (…)`, `for (…)` or `while (…)`.
func (f *file) isHeader(at int) bool {
	return f.is(at, ")") && f.partners[at] != none && f.is(f.partners[at]-1, "if", "for", "while")
}

// isBlock reports whether a brace holds statements, and not the fields of an object.
func (f *file) isBlock(open int) bool {
	return f.is(open, "{") && f.is(open-1, ")", "=>", "else", "do", "try", "finally", "void")
}

// breaksStatement reports whether a line break before a token stands for a semicolon.
func (f *file) breaksStatement(at int) bool {
	token := f.token(at)
	isWord := token.Kind == tokens.Name || token.Kind == tokens.Keyword && !f.is(at, "in", "of", "as", "instanceof")
	return isWord && f.beginsLine(at) && f.token(at-1).EndsValue() && !f.isHeader(at-1)
}

func (f *file) beginsStatement(at int) bool {
	if open := f.parents[at]; open != none && !f.isBlock(open) {
		return false
	}
	return at == 0 || f.is(at-1, ";", "{", "else") || f.isHeader(at-1) || f.breaksStatement(at)
}

// statementEnd returns the token after the statement that begins at one.
func (f *file) statementEnd(from int) int {
	for f.is(from, "for", "while") && f.is(from+1, "(") {
		from = f.after(from + 1)
	}
	switch {
	case f.is(from, "{"):
		return f.after(from)
	case f.is(from, "if") && f.is(from+1, "("):
		end := f.statementEnd(f.after(from + 1))
		if f.is(end, "else") {
			return f.statementEnd(end + 1)
		}
		return end
	}
	end := f.expressionEnd(from)
	for f.is(end, ",") {
		end = f.expressionEnd(end + 1)
	}
	if f.is(end, ";") {
		end++
	}
	return end
}

// expressionEnd returns the token after the expression that begins at one.
func (f *file) expressionEnd(from int) int {
	at := from
	for !f.is(at, "", ",", ";", ")", "]", "}") && (at == from || !f.breaksStatement(at)) {
		at = f.after(at)
	}
	return at
}
