//! Our tables are closed by default, and an upgrade widens nobody's access.

use crate::support::*;
use sqlx::migrate::Migrator;
use sqlx::{Connection, PgConnection};

fn cluster_with(roles: &[&str]) -> Cluster {
    let mut cluster = Cluster::create();
    cluster.start();
    cluster.ask(&roles.iter().map(|role| format!("create role {role} login;")).collect::<String>());
    cluster
}

/// What the command logs.
fn migrate(cluster: &Cluster) -> String {
    let output = dotbox()
        .env("DATABASE_URL", cluster.url_as("postgres", ""))
        .arg("migrate")
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// Migrates as the released build of format 2 did.
async fn migrate_to_format_2(cluster: &Cluster) {
    let mut connection = PgConnection::connect(&cluster.url_as("postgres", "")).await.unwrap();
    let all: Migrator = sqlx::migrate!();
    all.run_to(15, &mut connection).await.unwrap();
}

fn load_format_1(cluster: &Cluster) {
    cluster.ask(include_str!("../stored/v1.sql"));
}

/// Serves until every ended game's moves have left `live_moves`.
async fn pack(cluster: &Cluster, role: &str) {
    let _server = serve_at(&cluster.url_as(role, ""), &["--clocks-run-in-outages"]);
    eventually("the backfills are done", async || {
        cluster.ask("select count(*) from backfills") == "0"
    })
    .await;
    assert_ne!(cluster.ask("select count(*) from packed_moves"), "0");
}

/// How many rows the role reads there, which is none if it may not.
fn rows_seen(cluster: &Cluster, role: &str, relation: &str) -> i64 {
    match try_ask(&cluster.url_as(role, ""), &format!("select count(*) from {relation}")) {
        Ok(count) => count.parse().unwrap(),
        Err(refusal) => {
            assert!(refusal.to_string().contains("permission denied"), "{refusal}");
            0
        }
    }
}

fn has_security_invoker(cluster: &Cluster) -> bool {
    cluster.ask("show server_version_num").parse::<u32>().unwrap() >= 150_000
}

#[tokio::test]
async fn the_internets_roles_have_no_right_on_anything_of_ours_and_others_keep_theirs() {
    let cluster = cluster_with(&["anon", "authenticated", "reports"]);
    for kind in ["tables", "sequences", "functions", "types"] {
        cluster.ask(&format!("alter default privileges in schema public grant all on {kind} to anon, authenticated, reports"));
    }
    cluster.ask("create table theirs (id int)");
    let open = "select string_agg(distinct name, ',') from unnest('{anon,authenticated}'::name[]) as role, lateral (
            select relname as name from pg_class where relnamespace = 'public'::regnamespace and case relkind
                when 'S' then has_sequence_privilege(role, oid, 'usage,select,update')
                when 'c' then has_type_privilege(role, reltype, 'usage')
                when 'i' then false
                else has_table_privilege(role, oid, 'delete,truncate,trigger') or has_any_column_privilege(role, oid, 'select,insert,update,references') end
            union select proname from pg_proc where pronamespace = 'public'::regnamespace and has_function_privilege(role, oid, 'execute')
        ) as open";
    let log = migrate(&cluster);
    assert!(log.contains("default privileges have given reports rights"), "{log}");
    assert_eq!(cluster.ask(open), "theirs");
    assert_eq!(rows_seen(&cluster, "reports", "ledger"), 1);
    assert_eq!(migrate(&cluster), "");

    cluster.ask("grant select (id) on players to anon; grant select on games, moves to public");
    assert!(migrate(&cluster).contains("closed to public"));
    assert_eq!(cluster.ask(open), "theirs");
}

#[tokio::test]
async fn an_upgrade_carries_row_security_over_whether_or_not_the_moves_were_packed_before() {
    for has_had_format_2 in [false, true] {
        let cluster = cluster_with(&["app", "nobody", "one_game", "first_moves", "late"]);
        load_format_1(&cluster);
        let game = cluster.ask("select game_id from moves join games on id = game_id where status = 'finished' order by 1 limit 1");
        cluster.ask(&format!(
            "do $$ declare it text; begin
                 for it in select tablename from pg_tables where schemaname = 'public' and tablename <> '_sqlx_migrations' loop
                     execute format('alter table %I enable row level security; create policy serves on %1$I to app using (true)', it);
                 end loop;
             end $$;
             create policy own on moves for select to one_game using (game_id = '{game}');
             create policy openings on moves for select to first_moves using (ply = 1);
             create view played as select m.ply, g.status from games g left join moves m on m.game_id = g.id;
             grant select on moves, games, played to nobody, one_game, first_moves;
             alter default privileges grant select on tables to late;
             alter default privileges grant all on tables to app;
             grant all on all tables in schema public to app"
        ));
        let is_modern = has_security_invoker(&cluster);
        cluster.ask(if is_modern {
            "alter view played set (security_invoker)"
        } else {
            "drop view played"
        });
        let own_moves = rows_seen(&cluster, "one_game", "moves");
        assert!(own_moves > 0);
        if has_had_format_2 {
            migrate_to_format_2(&cluster).await;
            assert!(
                rows_seen(&cluster, "nobody", "moves") > own_moves,
                "the released migration has the leak"
            );
        }

        let log = migrate(&cluster);
        assert!(log.contains("until you change them on packed_moves: openings"), "{log}");
        pack(&cluster, "app").await;
        let unprotected = "select string_agg(tablename, ',') from pg_tables where schemaname = 'public' and not rowsecurity";
        assert_eq!(cluster.ask(unprotected), "_sqlx_migrations");
        let relations = "select relname from pg_class where relnamespace = 'public'::regnamespace and relkind in ('r', 'v') and relname <> '_sqlx_migrations'";
        for relation in cluster.ask(relations).lines() {
            assert_eq!(
                ["nobody", "late"].map(|role| rows_seen(&cluster, role, relation)),
                [0, 0],
                "{relation}"
            );
        }
        assert_eq!(rows_seen(&cluster, "first_moves", "moves where ply > 1"), 0);
        assert_eq!(rows_seen(&cluster, "one_game", "moves"), if is_modern { own_moves } else { 0 });
        assert_eq!(rows_seen(&cluster, "app", "moves"), rows_seen(&cluster, "postgres", "moves"));
        assert!(
            dotbox()
                .env("DATABASE_URL", cluster.url_as("app", ""))
                .args(["stats", "verify"])
                .status()
                .unwrap()
                .success()
        );
    }
}

#[tokio::test]
async fn what_would_lose_sight_of_ended_games_is_named_and_other_views_go_on() {
    let cluster = cluster_with(&["keeper", "analyst"]);
    cluster.ask(
        "alter schema public owner to keeper; grant usage, create on schema public to analyst",
    );
    try_ask(&cluster.url_as("keeper", ""), include_str!("../stored/v1.sql")).unwrap();
    cluster.ask(
        "create view grouped as select game_id, ply, seat, orientation from moves group by game_id, ply;
         create view counted with (security_barrier) as select count(*) from moves;
         create view analysts as table moves;
         create view in_the_way as table grouped;
         create or replace view in_the_way as select game_id, ply, seat, orientation from moves group by game_id, ply;
         alter view grouped owner to keeper; alter view counted owner to keeper;
         alter view analysts owner to analyst; alter view in_the_way owner to analyst;
         grant select on moves to analyst;
         create publication warehouse for table moves",
    );
    let moves = cluster.ask("table counted");
    let mut command = dotbox();
    command.env("DATABASE_URL", cluster.url_as("keeper", "")).arg("migrate");
    assert!(failure_of(&mut command).contains("the view in_the_way"));
    cluster.ask("drop view in_the_way");

    let log = String::from_utf8(command.output().unwrap().stderr).unwrap();
    for named in [
        "view grouped reads live_moves",
        "view analysts reads live_moves",
        "alter publication warehouse add table public.packed_moves",
    ] {
        assert!(log.contains(named) && !log.contains("counted"), "{log}");
    }
    pack(&cluster, "keeper").await;
    assert_eq!(
        (cluster.ask("table counted"), rows_seen(&cluster, "analyst", "moves").to_string()),
        (moves.clone(), moves)
    );
    assert_eq!(
        cluster.ask("select reloptions::text from pg_class where relname = 'counted'"),
        "{security_barrier=true}"
    );
}
