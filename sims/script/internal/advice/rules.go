package advice

import "slices"

// This file has the tables of rules. In each, the first rule that fits gives the advice.
// Most rules are one line, in the notation of [form]. Those that need more are functions in the other files.

// compilerRules explain why a script does not compile.
var compilerRules = slices.Concat([]rule{
	when(`^cannot import`, wrongImportPath),
	when(`^No matching export|^esengine has no`, notExported),
	when(`^Cannot assign to|^This assignment will throw`, assignedConstant),
	when(`has already been declared`, declaredTwice),
	reword(`^The constant "(.*)" must be initialized`, "a const needs its value at once, as in const $1 = 0. For a value that changes later, write let $1 = 0"),
	reword(`^Unterminated string`, "this text has no closing quote. End it with the same quote that it begins with, on the same line"),
}, onlySyntaxErrors(pythonForms, javaForms, punctuationForms))

func onlySyntaxErrors(tables ...[]rule) (rules []rule) {
	for _, r := range slices.Concat(tables...) {
		rules = append(rules, when(`^(Expected|Unexpected|Syntax error|Invalid|Unterminated|Cannot use|The declaration|"\w+" is a reserved)`, r))
	}
	return rules
}

var pythonForms = []rule{
	form(`#`, "TypeScript begins a comment with //, and not with #"),
	tripleQuotes,
	foreignCharacter,
	form(`from … import *`, "TypeScript imports each name that it needs. Write import { Query, addSystem } from '$2'; with your own names in the braces"),
	form(`from … import … END`, "TypeScript puts the names first. Write import { $4 } from '$2';"),
	form(`for NAME ^in range (…)`, "TypeScript has no range. Count with a loop such as for (let $2 = 0; $2 < 10; $2++) { … }"),
	form(`for ( NAME ^in|of range (…)`, "TypeScript has no range. Count with a loop such as for (let $3 = 0; $3 < 10; $3++) { … }"),
	foreignLoop,
	form(`( … ^for NAME`, "TypeScript has no loop inside an expression. Write a loop of its own before this line: for (const item of list) { … }"),
	form(`[ … ^for NAME`, "TypeScript has no list comprehension. Write a loop of its own, for (const item of list) { … }, or use list.map(…)"),
	form(`def NAME (…)`, "TypeScript writes a function as function $2$3 { … }, or as const $2 = $3 => { … }"),
	form(`lambda … :`, "TypeScript writes a lambda as ($2) => { … }"),
	form(`elif|elseif|elsif`, `TypeScript writes "$1" as else if (…) { … }`),
	form(`if|while (…) ^:`, "TypeScript puts a block in braces, with no colon. Write $1 $2 { … }"),
	form(`for (…) ^:`, "TypeScript puts a block in braces, with no colon. Write for $2 { … }"),
	form(`else|try ^:`, "TypeScript puts a block in braces, with no colon. Write $1 { … }"),
	form(`(…) ^: END`, "TypeScript puts the body of a function in braces. Write $1 => { … }"),
	form(`class NAME ^:|(`, "TypeScript writes a class as class $2 { … }. A component needs no class: const $2 = defineComponent('$2', { … })"),
	conditionalExpression,
	bareCondition,
	form(`and`, `TypeScript writes "and" as &&`),
	form(`or`, `TypeScript writes "or" as ||`),
	form(`not in`, `TypeScript has no "not in". For a list, write !list.includes(item)`),
	form(`is not`, `TypeScript writes "is not" as !==`),
	form(`not NAME|(`, `TypeScript writes "not" as !`),
	form(`NAME ^is`, `TypeScript writes "is" as ===`),
	form(`f|$ TEXT`, "TypeScript puts values into a text with backticks, as in `total: ${total}`"),
	form(`raise NAME`, `TypeScript writes "raise" as throw new Error('…')`),
	form(`del NAME`, "TypeScript has no del. To remove an entity, call commands.despawn(entity)"),
	form(`global|nonlocal NAME`, `TypeScript needs no "$1": a function can change any variable that is declared with let outside it. Delete this line`),
	form(`except`, `TypeScript writes "except" as catch (error) { … }`),
}

const javaTypes = "int|long|short|float|double|bool|boolean|char|string|String|final|auto"

var javaForms = []rule{
	form(`using PATH`, `TypeScript has no "using". Import each name that you need, as in import { Query } from 'esengine';`),
	form(`import {…} from ^NAME|.`, "the place to import from goes in quotes, as in from 'esengine' or from './world'"),
	form(`import NAME , … from TEXT`, "the names to import go in braces. Write import { $2, $4 } from $6;"),
	form(`import NAME ;|.|as|END`, "TypeScript imports names from a place in quotes, as in import { Query } from 'esengine';"),
	form(`for ( ^`+javaTypes+` NAME =`, "TypeScript declares a variable with let, and without its type. Write for (let $4 = …"),
	form(`public|private|static|void NAME|void|class`, `TypeScript has no "$1" here. Write a function as function name(…) { … }, and a variable as let name = …`),
	form(`( ^`+javaTypes+` )`, "TypeScript has one type of number, so leave out ($2). To drop the fraction, use Math.trunc(…)"),
	form(`let|const ^`+javaTypes+` NAME`, "TypeScript puts no type before a name. Write $1 $3 = …"),
	form(`START NAME NAME (…) {`, "TypeScript writes a function as function $3(…) { … }, with no type before its name or its parameters"),
	form(`START NAME NAME =|;`, "TypeScript declares a variable with let or const, and without its type. Write let $3 = …"),
	form(`START NAME < … > NAME =|;`, "TypeScript declares a variable with let or const, and without its type. Write let $6 = …"),
	form(`START NAME […] NAME =|;`, "TypeScript declares a variable with let or const, and without its type. Write let $4 = …"),
	typedParameter,
	numberSuffix,
	form(`)|NAME ^- >`, "TypeScript writes the arrow of a function as =>"),
	form(`new NAME ^{`, "TypeScript makes data without new, as in { speed: 40 }. A component and its data are two arguments: insert($2, { … })"),
	form(`new NAME (…) ^{`, "TypeScript makes data without new, as in { speed: 40 }. A component and its data are two arguments: insert($2, { … })"),
	form(`NAME ^< NAME > (|,|)`, "a component goes in round brackets here, and not in < >. Write $1($3)"),
}

var punctuationForms = []rule{
	semicolonInChain,
	wrongSignInObject,
	namedArgument,
	form(`for ^const|let`, "the head of a loop goes in round brackets. Write for (const … of …) { … }"),
	form(`=|! ^<|>`, "TypeScript compares with <=, >=, === and !=="),
	form(`< ^>`, `TypeScript writes "is not equal" as !==`),
	form(`NAME ^: =`, "TypeScript gives a new variable its value with let $1 = …"),
	form(`, (…) ^{`, "a function needs an arrow before its body. Write $2 => { … }"),
	form(`function (…) ^=>`, `a function has either the word "function" or an arrow. Write $2 => { … }`),
	when(`^Invalid assignment target`, form(`if|while ( … ^=`, "= gives a value, and cannot compare. To compare, write ===")),
	reword(`^Invalid assignment target`, "only a variable or a field can be given a value, as in total = total + 1. Put it on the left of the ="),
	unbalancedBracket,
	missingComma,
	reword(`^Expected (.*) but found (.*)`, "TypeScript expected $1 here, and found $2. Look just before the ^ for a missing comma, bracket or operator"),
	reword(`^Unexpected (.*)`, "TypeScript did not expect $1 here. Look just before the ^ for something that is missing or extra"),
}

// throwRules explain an error of the running script.
var throwRules = []rule{
	unknownName,
	when(`needs a component`, form(`! NAME`, "! cannot leave a component out of a query. Write Query(…).without($2)")),
	when(`not undefined`, typeArgument),
	when(`is a filter`, filterAsTerm),
	when(`^TypeError`, definitionAsFunction),
	when(`^TypeError`, definitionAsValue),
	when(`^TypeError`, wrongParameter),
	when(`^TypeError`, wrongRow),
	when(`must be an object`, tuple),
	unknownMember,
	when(`^TypeError: (Value is n|N)ot a`, notAFunction),
	when(`^TypeError: Assignment to constant`, assignedConstant),
	missingValue,
	notIterable,
	quotedWord,
}

// warningRules find slips in a script that compiles. Sound code must never fit one.
var warningRules = []rule{
	definitionAsValue,
	wrongParameter,
	wrongRow,
	loopOverKeys,
	queryAsList,
	dataAsNumber,
	typeArgument,
	methodWithoutCall,
	systemNeverAdded,
	droppedFilter,
	form(`defineResource ( ^TEXT , {…}`, "defineResource takes the value first, and then the name. Write defineResource($5, $3)"),
	assignmentAsCondition,
	form(`if|while ( NAME ^=> … )`, `=> makes a function. For "at least", write >=`),
	form(`if|while ( PATH|NUMBER <|<= PATH ^<|<=`, "TypeScript cannot chain comparisons. Write $3 $4 $5 && $5 $6 …"),
	form(`( ^TEXT || TEXT`, "$2 || $4 is just $2. Ask once for each, and put the || between the two questions"),
	form(`===|== TEXT ^|| TEXT )`, "a text alone is always true. Compare again after the ||, as in a === $2 || a === $4"),
	form(`PATH ^in […]`, `"in" does not look for an item in a list. Write $3.includes($1)`),
	form(`PATH [ ^- NUMBER ]`, "a list has no index below 0, so this is undefined. Write $1.at(-$4)"),
	// A checksum has good reason for ^ with other numbers.
	form(`^ 2|0.5`, "^ works on the bits of a number, and is not a power. Write ** $2"),
	strayThis,
	swappedAssignment,
	floorDivision,
	blockWithoutBraces,
	emptyBody,
	unusedResult,
	changedCopy,
	sumWithoutStart,
	unusedTime,
}

var typeArgument = form(`with|without|insert|remove|Query|Res|ResMut|Mut|EventReader|EventWriter ^< … > ( )`,
	"what stands in < > is gone when the script runs. A definition goes in round brackets: $1($3)")
