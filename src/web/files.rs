//! The pages' files, which are built into the program.

use sha2::{Digest, Sha256};
use std::borrow::Cow;

pub const SCRIPT: &str = "text/javascript; charset=utf-8";

#[derive(rust_embed::Embed)]
#[folder = "src/web"]
struct Files;

pub fn hash() -> impl AsRef<[u8]> {
    let hashes = Files::iter().filter_map(|path| Some(Files::get(&path)?.metadata.sha256_hash()));
    hashes.fold(Sha256::new(), Sha256::chain_update).finalize()
}

pub struct Asset {
    pub media_type: &'static str,
    pub bytes: Cow<'static, [u8]>,
}

/// The script, style sheet or picture at `path` under this folder.
pub fn asset(path: &str) -> Option<Asset> {
    let media_type = match path.rsplit_once('.')?.1 {
        "js" if path.starts_with("vendor/") => SCRIPT,
        "js" => return script(path),
        "json" => "application/json",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(Asset { media_type, bytes: Files::get(path)?.data })
}

/// Comments are a third of a script, and a slow network would pay for them.
fn script(path: &str) -> Option<Asset> {
    let is_comment = |line: &&str| {
        let fills_line = line.split_once("*/").is_none_or(|(_, code)| code.is_empty());
        line.starts_with("//") || line.starts_with('*') || (line.starts_with("/**") && fills_line)
    };
    let source = Files::get(path)?.data;
    let lines = str::from_utf8(&source).ok()?.lines();
    let code: Vec<_> = lines.filter(|line| !is_comment(&line.trim())).collect();
    Some(Asset { media_type: SCRIPT, bytes: code.join("\n").into_bytes().into() })
}

pub fn client() -> Option<Asset> {
    asset("client/client.js")
}

/// The client's declarations and the API's schemas, as one file.
pub fn client_types() -> Option<Asset> {
    let declarations = text("client/declarations.d.ts");
    let own = declarations
        .lines()
        .filter(|line| !line.starts_with("import "))
        .map(|line| format!("{line}\n"));
    let whole = own.collect::<String>() + &text("client/schemas.d.ts");
    Some(Asset {
        media_type: "application/typescript; charset=utf-8",
        bytes: whole.into_bytes().into(),
    })
}

/// Every module that `entry` imports at once, directly or not.
pub fn imports_of(entry: String) -> Vec<String> {
    let mut modules = vec![entry];
    let mut read = 0;
    while let Some(module) = modules.get(read).cloned() {
        let folder = module.split('/').next().unwrap_or_default();
        let source = text(&module);
        let imports = source
            .lines()
            .filter(|line| line.starts_with("import ") || line.starts_with("} from "));
        for relative in imports.filter_map(|line| line.split('"').nth(1)) {
            let path = relative
                .strip_prefix("../")
                .map_or_else(|| relative.replacen('.', folder, 1), str::to_owned);
            if !modules.contains(&path) {
                modules.push(path);
            }
        }
        read += 1;
    }
    modules.split_off(1)
}

pub fn text(path: &str) -> String {
    Files::get(path)
        .map(|file| String::from_utf8_lossy(&file.data).into_owned())
        .unwrap_or_default()
}
