package advice

import (
	"regexp"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
)

// The rules in this file find code that is valid, and hardly ever meant.

// assignmentAsCondition leaves `if (match = find())` alone, which some write on purpose.
func assignmentAsCondition(s site) *Slip {
	if !s.matches(s.at, "if|while ( PATH =") {
		return nil
	}
	sign := s.pathEnd(s.at + 2)
	value := span{sign + 1, s.inside(s.at + 1).to}
	if isSimple := value.length() == 1 || s.matches(value.from, "- NUMBER )") || s.pathEnd(value.from) == value.to; !isSimple || s.is(s.at, "while") && s.isName(value.from) {
		return nil
	}
	return s.slip(sign, "= gives %s a new value, and does not compare. To compare, write %[1]s === %s", s.spell(span{s.at + 2, sign}), s.spell(value))
}

// strayThis knows `this.speed` where every function around it is an arrow function.
func strayThis(s site) *Slip {
	if !s.matches(s.at, "this . NAME") || s.systemAround(s.at) == nil {
		return nil
	}
	for open := s.parents[s.at]; open != none; open = s.parents[open] {
		if s.is(open, "{") && !s.is(open-1, "=>", "else") && !s.isHeader(open-1) && !s.isObject(open) {
			return nil
		}
	}
	return s.slip(s.at, "a system belongs to no object, so there is no this. Keep %s in a component, a resource or a variable", s.word(s.at+2))
}

// swappedAssignment knows `total =+ tons`.
func swappedAssignment(s site) *Slip {
	if !s.is(s.at, "=") || !s.is(s.at+1, "+", "-") || !s.touches(s.at) || s.touches(s.at+1) && (s.is(s.at+1, "-") || s.touches(s.at-1)) {
		return nil
	}
	return s.slip(s.at, "=%s gives a new value, and does not use the old one. Write %[1]s=", s.word(s.at+1))
}

var divisor = regexp.MustCompile(`^//\s*([\d.]+\s*[);]*|[\w.]+\s*\)*;)\s*$`)

// floorDivision knows `x = a // 60` in a file that ends its other statements with semicolons.
func floorDivision(s site) *Slip {
	comment, has := s.comments[s.at]
	if !has || comment.Line != s.token(s.at).Line || !s.token(s.at).EndsValue() || s.is(s.at, "}") || !divisor.MatchString(comment.Text) {
		return nil
	}
	open := s.parents[s.at]
	usesSemicolons := slices.ContainsFunc(s.tokens, func(t tokens.Token) bool { return t.Text == ";" && t.Line < comment.Line })
	if open != none && !s.isBlock(open) || !usesSemicolons || !s.breaksStatement(s.at+1) && !s.is(s.at+1, "}") {
		return nil
	}
	found := s.slip(s.at, "// begins a comment, and does not divide. Write /, or Math.floor(a / b) to round down")
	found.Source = s.sourceOf(comment)
	return found
}

func blockWithoutBraces(s site) *Slip {
	if !s.isHeader(s.at) && !s.is(s.at, "else") || !s.beginsLine(s.at+1) || s.is(s.at+1, "{", "") {
		return nil
	}
	head, second := s.at, s.statementEnd(s.at+1)
	if s.isHeader(s.at) {
		head = s.partners[s.at] - 1
	}
	isIndented := s.indent(s.at+1) > s.indent(head) && s.beginsLine(second) && s.indent(second) == s.indent(s.at+1)
	if !isIndented || s.is(second, "}", ")", "else", "") {
		return nil
	}
	return s.slip(second, "this line is not part of the %s on line %d: an indent means nothing to TypeScript. Put { and } around the lines of the block",
		s.word(head), s.token(head).Line)
}

// emptyBody knows `if (test);` before a block.
func emptyBody(s site) *Slip {
	if !s.isHeader(s.at) || !s.is(s.at+1, ";") {
		return nil
	}
	head := s.partners[s.at] - 1
	if s.is(head-1, "}") && s.is(head, "while") || !s.is(s.at+2, "{") && (!s.beginsLine(s.at+2) || s.indent(s.at+2) <= s.indent(head)) {
		return nil
	}
	return s.slip(s.at+1, "this semicolon ends the %s, so the code after it is not part of it. Delete the semicolon", s.word(head))
}

// unusedResult knows the statements `position.y + lift;` and `dir == 1;`.
func unusedResult(s site) *Slip {
	sign := s.pathEnd(s.at)
	if sign == s.at || !s.is(sign, "+", "-", "*", "/", "==", "===") || !s.beginsStatement(s.at) {
		return nil
	}
	end := s.expressionEnd(sign + 1)
	if slices.ContainsFunc(s.tokens[sign:end], func(t tokens.Token) bool { return slices.Contains([]string{"&&", "||", "?", "="}, t.Text) }) {
		return nil
	}
	target := s.spell(span{s.at, sign})
	if s.is(sign, "==", "===") {
		return s.slip(sign, "%s only compares, and nothing uses the answer. To give %s a value, write =", s.word(sign), target)
	}
	return s.slip(sign, "this calculates a number, and then throws it away. To change %s, write %s=", target, s.word(sign))
}

// changedCopy knows `let y = position.y; y += lift;` where y is never read again.
func changedCopy(s site) *Slip {
	d := s.meanings[s.at]
	if d == nil || d.at != s.at || d.keyword != "let" || d.isExported || len(d.uses) == 0 || s.systemAround(s.at) == nil {
		return nil
	}
	value := span{s.valueOf(d), s.pathEnd(s.valueOf(d))}
	if value.length() < 3 || s.expressionEnd(value.from) != value.to {
		return nil
	}
	for _, use := range d.uses {
		isWrite := isAssignment(s.word(use+1)) && s.beginsStatement(use)
		if !isWrite && (s.isMember(use-2) || !s.matches(use-2, d.name+" =")) {
			return nil
		}
	}
	return s.slip(d.uses[0], "%s is only a copy of %s, so changing it changes nothing else. Write %[2]s %s …", d.name, s.spell(value), s.word(d.uses[0]+1))
}

// sumWithoutStart knows `let total;` before `total += tons`.
func sumWithoutStart(s site) *Slip {
	d := s.meanings[s.at]
	if d == nil || d.at != s.at || !s.matches(s.at-1, "let|var NAME ;") && !s.matches(s.at-1, "let|var NAME : number ;") {
		return nil
	}
	isSummed := func(use int) bool { return s.is(use+1, "+=", "-=", "++", "--") || s.matches(use+1, "= "+d.name+" +|-") }
	mayBeSet := func(use int) bool {
		return !isSummed(use) && (s.is(use+1, "=", "??=", "||=", "of", "in") || s.is(s.parents[use], "[", "{") && !s.isBlock(s.parents[use]))
	}
	if !slices.ContainsFunc(d.uses, isSummed) || slices.ContainsFunc(d.uses, mayBeSet) {
		return nil
	}
	return s.slip(s.at, "%s starts without a value, so adding to it gives NaN, which means \"not a number\". Write let %[1]s = 0", d.name)
}

// loopOverKeys knows Python's `for (const [name, count] in animals)`. Each item of such a loop is a text.
func loopOverKeys(s site) *Slip {
	if !s.matches(s.at, "for ( const|let|var NAME|[…]|{…} in") {
		return nil
	}
	link := s.after(s.at + 3)
	isTakenApart := !s.isName(s.at + 3)
	isList := s.is(s.valueOf(s.meanings[link+1]), "[") && s.is(link+2, ")") || s.is(link+1, "[")
	item := s.meanings[s.at+3]
	isIndex := item != nil && slices.ContainsFunc(item.uses, func(use int) bool { return s.matches(use-1, "[ NAME ]") })
	hasField := item != nil && slices.ContainsFunc(item.uses, func(use int) bool {
		return s.matches(use+1, ". NAME") && !s.is(use+2, "length") && !s.is(use+3, "(")
	})
	if !isTakenApart && !hasField && (!isList || isIndex) {
		return nil
	}
	return s.slip(link, `"in" gives the positions of a list, as text, and not its items. Write "of" in its place`)
}
