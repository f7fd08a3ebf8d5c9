// Requirements, and what verifies them.
//
// A model may also describe a whole application. The lexer passes over those parts
// (src/language/ddd/foreign-text.ts), so heads appear here without their clauses and bodies without their content.
grammar Ddd

import './common'

entry DddFile:
    (imports+=Import | members+=Member)*;

// With a kind, the path names requirements in another format: one of the sources in src/sources.
// Its properties say which column or attribute there holds which field.
Import:
    'import' kind=ID? path=STRING ('{' (properties+=Property ','?)* '}')? ';'?;

Member:
    Requirement | Solution | TestCase | Part | Test;

// Traceability

Requirement:
    'requirement' name=Id ('parent' parents+=[Requirement:Id] (',' parents+=[Requirement:Id])*)? '{'
        ((proofs+=Proof | attributes+=Attributes | properties+=Property) ','?)*
    '}';

Solution:
    'solution' name=Id 'for' requirement=[Requirement:Id] '{'
        ((lists+=Entitles | properties+=Property) ','?)*
    '}';

TestCase:
    'testCase' name=Id 'verifies' requirements+=[Requirement:Id] (',' requirements+=[Requirement:Id])* '{'
        ((lists+=Covers | evidence+=EvidenceBlock | properties+=Property) ','?)*
    '}';

// Names and values are checked after parsing, so that one mistake does not hide the next.
Property:
    name=ID ':' (text=STRING | number=INT | word=ID);

Attributes:
    name='attributes' '{' (entries+=Attribute ','?)* '}';

Attribute:
    name=Id ':' (text=STRING | number=INT | word=ID);

Entitles infers CodeList:
    name='entitles' CodeNames;

Covers infers CodeList:
    name='covers' CodeNames;

fragment CodeNames:
    '[' (items+=CodeName (',' items+=CodeName)* ','?)? ']';

CodeName:
    SourceName | ElementName;

SourceName:
    'code' path=STRING;

ElementName:
    element=[Part:QualifiedName];

// Evidence. An entry becomes the model's `Evidence` field by field, so its fields have the model's names.

EvidenceBlock:
    name='evidence' '{' (entries+=EvidenceEntry ','?)* '}';

EvidenceEntry:
    TestEvidence | TaggedEvidence | ScenarioEvidence | FeatureEvidence | SpecEvidence | ConcernEvidence
    | CommandEvidence | ManualEvidence;

TestEvidence:
    kind='test' name=STRING ('in' suite=STRING)? ('file' file=STRING)?;

TaggedEvidence:
    kind='tagged';

ScenarioEvidence:
    kind='scenario' name=STRING 'in' file=STRING ('node' node=STRING)?;

FeatureEvidence:
    kind='feature' file=STRING ('node' node=STRING)?;

SpecEvidence:
    kind='spec' file=STRING ('section' section=STRING)?;

ConcernEvidence:
    kind='concern' name=ID;

CommandEvidence:
    kind='command' command=STRING ('expects' expects=STRING)?;

ManualEvidence:
    kind='manual' instruction=STRING ('valid' 'for' days=INT ('days' | 'day'))?;

// Proof plans

Proof:
    name='proof' '{' (settings+=ProofSetting ','?)* '}';

ProofSetting:
    ProofList | Critical | Staleness;

ProofList:
    name=('gates' | 'artifacts') '[' (items+=STRING (',' items+=STRING)* ','?)? ']';

Critical:
    name='critical';

Staleness:
    name='stale' 'after' days=INT ('days' | 'day');

// The application's outline

Part:
    Container | Element | Deployable;

Container:
    kind=('system' | 'subdomain' | 'context' | 'aggregate' | 'valueobject' | 'domainService') name=ID '{'
        members+=Member*
    '}';

Element:
    kind=('event' | 'repository' | 'workflow' | 'view' | 'operation' | 'api') name=ID;

Deployable:
    kind='deployable' name=ID '{' ('platform' ':' platform=(ID | STRING))? '}';

Test:
    UnitTest | EndToEndTest;

UnitTest:
    'test' name=STRING ('for' subject=[Part:QualifiedName])? TestTail;

EndToEndTest:
    'test' 'e2e' name=STRING 'against' deployable=[Deployable:ID] TestTail;

// Of a body, the lexer keeps only the first `ui` that is followed by a dot.
fragment TestTail:
    ('verifies' testCase=[TestCase:Id])? ('as' '{' '}')? '{' usesUi?='ui'? '}';

Id returns string:
    ID | STRING;

QualifiedName returns string:
    ID ('.' ID)*;

terminal ID: /[\p{L}_][\p{L}\p{M}\p{N}_]*(?:-[\p{L}\p{M}\p{N}_]+)*/u;
