//! What each address answers. Every one is under the token, and none changes anything.

use std::convert::Infallible;
use std::time::Duration;

use axum::Router;
use axum::extract::{Query, Request, State};
use axum::http::{HeaderName, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use futures_util::stream;
use serde::Deserialize;
use tokio::sync::watch::Receiver;

use super::feed::Shown;
use super::{Token, pages};

/// The longest that an open page hears nothing. `live.js` counts on it.
const BEAT: Duration = Duration::from_secs(5);

/// A page may load nothing from elsewhere, run no script but ours, and tell nobody its address.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
         img-src data:; base-uri 'none'; form-action 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

/// A character goes by its name, since the gaps between ids would count the hidden creatures.
#[derive(Deserialize)]
struct Whose {
    #[serde(default)]
    who: String,
}

pub fn router(token: Token, shown: Receiver<Shown>) -> Router {
    let file = |kind, text: &'static str| get(async move || ([(header::CONTENT_TYPE, kind)], text));
    let (css, js) = ("text/css; charset=utf-8", "text/javascript; charset=utf-8");
    let with_slash = Redirect::temporary(&format!("/{token}/"));
    let routes = Router::new()
        .route("/{token}", get(with_slash))
        .route("/{token}/", get(page))
        .route("/{token}/events", get(events))
        .route("/{token}/live.css", file(css, include_str!("../../assets/sheets/live.css")))
        .route("/{token}/live.js", file(js, include_str!("../../assets/sheets/live.js")))
        .with_state(shown);
    // Round the whole router, so that a stranger cannot tell its paths from any others.
    Router::new().fallback_service(routes).layer(middleware::from_fn_with_state(token, guard))
}

async fn guard(State(token): State<Token>, request: Request, next: Next) -> Response {
    let answer = match request.uri().path().split('/').nth(1).is_some_and(|it| token.is(it)) {
        true => next.run(request).await,
        false => (StatusCode::NOT_FOUND, "There is nothing at this address.\n").into_response(),
    };
    (HEADERS, answer).into_response()
}

async fn page(
    State(shown): State<Receiver<Shown>>,
    Query(Whose { who }): Query<Whose>,
) -> Result<Html<String>, StatusCode> {
    let shown = shown.borrow().clone();
    pages::whole(&shown, &who).map(Html).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}

/// The page's view as it is now, and again each time that it differs from the last one sent.
async fn events(
    State(mut shown): State<Receiver<Shown>>,
    Query(Whose { who }): Query<Whose>,
) -> impl IntoResponse {
    shown.mark_changed();
    let views = stream::unfold((shown, who, String::new()), async |(mut shown, who, sent)| {
        loop {
            shown.changed().await.ok()?;
            let now = shown.borrow_and_update().clone();
            let view = pages::view(&now, &who).ok()?;
            if view != sent {
                return Some((
                    Ok::<_, Infallible>(Event::default().data(&view)),
                    (shown, who, view),
                ));
            }
        }
    });
    let beat = Event::default().event("beat").data(".");
    Sse::new(views).keep_alive(KeepAlive::new().interval(BEAT).event(beat))
}
