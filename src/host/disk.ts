import type { DirectoryEntry, Files } from "./files.js";

export interface FolderEntry {
  readonly name: string;
  /** What it is, or what it links to. Nothing for a link whose target is missing. */
  readonly kind: "file" | "folder" | undefined;
  readonly isLink: boolean;
}

/** What lies at a path, with the path's accents spelled as they are on the disk. */
interface Found {
  readonly path: string;
  readonly kind: FolderEntry["kind"];
}

/**
 * The file system as it was when first asked about: a large tree is read once, and one run sees one state of it.
 * Paths are absolute, with `/`.
 */
export class Disk {
  private readonly listings = new Map<string, ReadonlyMap<string, FolderEntry>>();
  private readonly found = new Map<string, Found>();
  private readonly realPaths = new Map<string, string>();

  constructor(private readonly files: Files) {}

  /** The entries of a folder, by their names in NFC. Pipes and devices are left out. */
  list(folder: string): ReadonlyMap<string, FolderEntry> {
    const known = this.listings.get(folder);
    if (known) return known;
    const listing = new Map<string, FolderEntry>();
    for (const dirent of this.files.entries(folder, "codebase")) {
      const { name } = dirent;
      const isLink = dirent.isSymbolicLink();
      const kind = isLink ? this.files.kind(`${folder}/${name}`) : kindOf(dirent);
      if (kind || isLink) listing.set(name.normalize(), { name, kind, isLink });
    }
    this.listings.set(folder, listing);
    return listing;
  }

  /** In a folder that has been listed, capitals count and the composition of accents does not, on every system. */
  kind(path: string): FolderEntry["kind"] {
    return this.find(path).kind;
  }

  /** Without symbolic links. */
  real(path: string): string {
    const real = this.realPaths.get(path) ?? this.files.real(this.find(path).path).replaceAll("\\", "/");
    this.realPaths.set(path, real);
    return real;
  }

  private find(path: string): Found {
    const found = this.found.get(path) ?? this.search(path);
    this.found.set(path, found);
    return found;
  }

  private search(path: string): Found {
    const end = path.lastIndexOf("/");
    const parent = end > 0 ? this.find(path.slice(0, end)) : undefined;
    // The start of a network path, `//server`, is no folder, although there are folders in it.
    if (parent && parent.kind !== "folder" && !path.startsWith("//")) return { path, kind: undefined };
    if (parent && end === path.length - 1) return parent;
    const listing = parent && this.listings.get(parent.path);
    if (!parent || !listing) return { path, kind: this.files.kind(path) };
    const entry = listing.get(path.slice(end + 1).normalize());
    return { path: entry ? `${parent.path}/${entry.name}` : path, kind: entry?.kind };
  }
}

function kindOf(dirent: DirectoryEntry): FolderEntry["kind"] {
  if (dirent.isFile()) return "file";
  return dirent.isDirectory() ? "folder" : undefined;
}
