import {
  createDefaultCoreModule,
  createDefaultSharedCoreModule,
  EmptyFileSystem,
  inject,
  type LangiumCoreServices,
  type LangiumSharedCoreServices,
  type Module,
  type PartialLangiumCoreServices,
  type PartialLangiumSharedCoreServices,
} from "langium";
import {
  DddGeneratedModule,
  IntentGeneratedModule,
  ThroughlineGeneratedSharedModule,
} from "../../generated/langium/module.js";
import { DddLexer } from "./ddd/foreign-text.js";
import { DddScopeProvider } from "./ddd/scope.js";
import { DddValidator, registerDddChecks } from "./ddd/validator.js";
import type { Language } from "./file-kinds.js";
import { LayoutFormatter } from "./formatter.js";
import { IntentScopeProvider } from "./intent/scope.js";
import { IntentValidator, registerIntentChecks } from "./intent/validator.js";
import { DocumentLoader, LanguageRegistry } from "./loader.js";
import { DeclarationNameProvider, DeclarationScopeComputation } from "./names.js";
import { IntentLexer, type WordLexer } from "./syntax/lexer.js";
import { BatchingParser } from "./syntax/parser.js";
import { ValueConverter } from "./syntax/tokens.js";
import { DocumentValidator } from "./validation.js";

export interface AddedSharedServices {
  readonly ServiceRegistry: LanguageRegistry;
  readonly workspace: { readonly DocumentLoader: DocumentLoader };
}

export interface AddedServices<Validator> {
  readonly parser: { readonly Lexer: WordLexer };
  readonly validation: { readonly Validator: Validator };
  readonly lsp: { readonly Formatter: LayoutFormatter };
}

export type SharedServices = LangiumSharedCoreServices & AddedSharedServices;
export type DddServices = LangiumCoreServices & AddedServices<DddValidator>;
export type IntentServices = LangiumCoreServices & AddedServices<IntentValidator>;

export interface Services {
  readonly shared: SharedServices;
  readonly ddd: DddServices;
  readonly intent: IntentServices;
}

export const SharedModule: Module<SharedServices, PartialLangiumSharedCoreServices & AddedSharedServices> = {
  ServiceRegistry: () => new LanguageRegistry(),
  workspace: { DocumentLoader: (services) => new DocumentLoader(services, services.ServiceRegistry) },
};

/** The lexer has already left out what does not parse: see `syntax/recovery.ts`. */
const parser = {
  LangiumParser: (services: DddServices | IntentServices) => new BatchingParser(services),
  ParserConfig: () => ({ recoveryEnabled: false }),
  ValueConverter: () => new ValueConverter(),
};

const references = {
  NameProvider: () => new DeclarationNameProvider(),
  ScopeComputation: (services: LangiumCoreServices) => new DeclarationScopeComputation(services),
};

export const DddModule: Module<DddServices, PartialLangiumCoreServices & AddedServices<DddValidator>> = {
  parser: { ...parser, Lexer: (services) => new DddLexer(services.Grammar) },
  references: { ...references, ScopeProvider: (services) => new DddScopeProvider(services) },
  validation: {
    Validator: () => new DddValidator(),
    DocumentValidator: (services) => new DocumentValidator(services, services.validation.Validator),
  },
  lsp: { Formatter: () => new LayoutFormatter("ddd") },
};

export const IntentModule: Module<IntentServices, PartialLangiumCoreServices & AddedServices<IntentValidator>> = {
  parser: { ...parser, Lexer: (services) => new IntentLexer(services.Grammar) },
  references: { ...references, ScopeProvider: (services) => new IntentScopeProvider(services) },
  validation: {
    Validator: () => new IntentValidator(),
    DocumentValidator: (services) => new DocumentValidator(services, services.validation.Validator),
  },
  lsp: { Formatter: () => new LayoutFormatter("intent") },
};

export function registerLanguages({ shared, ddd, intent }: Services): void {
  shared.ServiceRegistry.register(ddd);
  shared.ServiceRegistry.register(intent);
  registerDddChecks(ddd.validation.ValidationRegistry, ddd.validation.Validator);
  registerIntentChecks(intent.validation.ValidationRegistry, intent.validation.Validator);
}

/** Each service is built when first used, so a command that reads one language never pays for the other's parser. */
export function createServices(
  overrides: Partial<Record<Language, Module<LangiumCoreServices, PartialLangiumCoreServices>>> = {},
): Services {
  const shared = inject(createDefaultSharedCoreModule(EmptyFileSystem), ThroughlineGeneratedSharedModule, SharedModule);
  const ddd = inject(createDefaultCoreModule({ shared }), DddGeneratedModule, DddModule, overrides.ddd);
  const intent = inject(createDefaultCoreModule({ shared }), IntentGeneratedModule, IntentModule, overrides.intent);
  registerLanguages({ shared, ddd, intent });
  return { shared, ddd, intent };
}

let processServices: Services | undefined;

/** Lends out an empty workspace. A process has one, since a parser takes longer to build than most files to parse. */
export function withServices<Result>(use: (services: Services) => Result | Promise<Result>): Promise<Result> {
  processServices ??= createServices();
  const services = processServices;
  const loader = services.shared.workspace.DocumentLoader;
  return loader.exclusively(async () => {
    try {
      return await use(services);
    } finally {
      loader.keepOnly(new Set());
    }
  });
}
