// Architectural decisions: the rules that hold each one up, and why it was made.
grammar Intent

import './common'

entry IntentFile:
    (concerns+=Concern | patterns+=Pattern)*;

Concern:
    'concern' name=ID '{'
        ( uses+=Use
        | scopes+=Scope
        | exhaustive+=LayersExhaustive
        | constraints+=Constraint
        | applications+=Application
        | decisions+=Decision
        | rejections+=Rejection
        | revisits+=Revisit
        )*
    '}';

// Structure

Use:
    'use' concern=[Concern:ID] '.' scope=[Scope:ID];

Scope:
    ( kind='scope' name=ID '{' ('only' accessors=Selector 'accesses')?
    | kind='layer' name=ID '{'
    ) selector=Selector ('within' within=Selector)? '}';

LayersExhaustive:
    {infer LayersExhaustive} 'layers' 'exhaustive';

Constraint:
    'constraint' name=ID '{'
        ( reasons+=Because
        | severities+=Severity
        | tests+=IncludeTests
        | allowances+=Allowance
        | rules+=(ForEach | Rule)
        )*
    '}';

Because:
    'because' text=STRING;

Severity:
    name='severity' level=('error' | 'warning');

IncludeTests:
    name='includeTests' value=('true' | 'false')?;

Allowance:
    'allow' from=Selector '->' to=Selector ('until' until=STRING)? ('because' because=STRING)?;

ForEach:
    'for' 'each' variable=ID 'in' over=Selector '{' rules+=(ForEach | Rule)* '}';

// `verb` and `relation` give the kind of rule (src/language/intent/lower.ts); other fields keep their names in the model.
Rule:
    ( verb='only' subject=Selector relation='accesses' target=Selector
    | subject=Selector
        ( verb='must_not'
            ( relation='depend_on' target=Selector transitively?='transitively'?
            | relation='reference' target=Selector
            )
        | verb='must_only' relation='depend_on' target=Selector
        | verb=('must_depend_on' | 'must_reference' | 'must_implement' | 'occur_only_in') target=Selector
        | verb='must_be'
            ( relation='acyclic' (byModule?='by' 'module')?
            | relation='independent'
            | relation='accessed_through' target=Selector
            | relation='reachable' 'from' target=Selector
            | relation='named' pattern=STRING
            )
        | verb='must_have' measure=('dependents' | 'dependencies' | 'links')
            comparison=('>' | '>=' | '<' | '<=' | '==') count=INT ('in' target=Selector)?
        )
    ) (asWritten?='as' 'written')? (ignoringTypes?='ignoring' 'types')?;

Selector:
    base=Term ('except' exclusions+=Term)*;

Term:
    OptionalSelector | Atom;

OptionalSelector:
    'optional' base=Atom;

Atom:
    ListSelector | ExternalSelector | GlobSelector | WildcardSelector | NameSelector;

ListSelector:
    {infer ListSelector} '[' (members+=Member (',' members+=Member)* ','?)? ']';

Member infers Selector:
    base=Term ('except' exclusions+=Term)* ('within' within=Selector)?;

ExternalSelector:
    kind=('package' | 'global' | 'workspace' | 'tagged' | 'decorated' | 'dependency' | 'license' | 'imported') pattern=STRING;

GlobSelector:
    pattern=STRING;

WildcardSelector:
    pattern=WILDCARD;

// A scope if there is one of this name. Otherwise the reference stays unresolved, and names the variable of a
// `for each`, a module or a symbol.
NameSelector:
    scope=[Scope:QualifiedName];

// Rationale

Decision:
    {infer Decision} 'decided' 'because' '{' (reasons+=STRING ','?)* '}';

Rejection:
    {infer Rejection} 'rejected' 'alternatives' '{' (alternatives+=Alternative ','?)* '}';

Alternative:
    name=(ID | STRING) ':' reason=STRING;

Revisit:
    {infer Revisit} 'revisit' 'when' '{' (triggers+=Trigger ','?)* '}';

Trigger:
    reason=STRING ('if' condition=Condition)?;

Condition:
    'count' '(' selector=Selector ')' comparison=('>' | '>=' | '<' | '<=' | '==') count=INT;

// Behaviour

Pattern:
    'pattern' name=ID ('(' (parameters+=Parameter (',' parameters+=Parameter)* ','?)? ')')? '{'
        ( 'observes' '[' (observes+=Observed (',' observes+=Observed)* ','?)? ']'
        | properties+=PatternProperty
        )*
    '}';

Parameter:
    name=ID ':' type=('int' | 'duration' | 'string') ('as' constant=ID)?;

Observed:
    name=ID;

PatternProperty:
    kind=('invariant' | 'step' | 'reachable') name=ID formula=FORMULA;

Application:
    'apply' pattern=[Pattern:ID] ('(' (arguments+=Argument (',' arguments+=Argument)* ','?)? ')')?
    'to' target=SymbolName
    ('{' (refinements+=Refinement | 'with' '{' (bindings+=Binding ','?)* '}')* '}')?;

SymbolName:
    name=QualifiedName;

Refinement:
    name=('refines' | 'driver' | 'traces') path=STRING;

Argument:
    parameter=[Parameter:ID] ':' (literal=Literal | code=CodeValue);

CodeValue:
    'code' path=STRING ('in' unit=ID)? ('==' pinned=Literal)?;

Binding:
    name=ID ':' (literal=Literal | formula=FORMULA | word=ID);

Literal:
    number=INT | duration=DURATION | text=STRING;

QualifiedName returns string:
    ID ('.' ID)*;

// The first that matches wins: `30s` is a duration, `30` a number and `3d` a name.
terminal DURATION: /[0-9]+(?:ms|s|m|h)(?![\w$*-])/;
terminal WILDCARD: /[\p{L}\p{M}\p{N}_$]*\*[\p{L}\p{M}\p{N}_$*]*/u;
terminal ID: /(?![0-9]+(?![\w$-]))[\p{L}\p{N}_$][\p{L}\p{M}\p{N}_$]*(?:-+[\p{L}\p{M}\p{N}_$]+)*/u;

// TLA+, in which a backslash is an operator and not an escape.
terminal FORMULA: /`[^`]*`/;
