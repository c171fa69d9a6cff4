/* Commands and their answers, as the panels use them. */
#include <cctype>
#include <cstdarg>
#include <cstdio>
#include <cstring>

#include "ui.h"

Answer::Answer(json_t *taken) : json(taken, [](json_t *value) { json_decref(value); })
{
}

Answer::operator bool() const
{
    return json != nullptr;
}

Answer Answer::operator[](const char *key) const
{
    return Answer(json_incref(json_object_get(json.get(), key)));
}

std::vector<Answer> Answer::items() const
{
    std::vector<Answer> all;
    for (size_t i = 0; i < json_array_size(json.get()); i++)
        all.emplace_back(json_incref(json_array_get(json.get(), i)));
    return all;
}

std::vector<std::string> Answer::keys() const
{
    std::vector<std::string> all;
    for (void *at = json_object_iter(json.get()); at; at = json_object_iter_next(json.get(), at))
        all.emplace_back(json_object_iter_key(at));
    return all;
}

json_type Answer::type() const
{
    return json ? json_typeof(json) : JSON_NULL;
}

float Answer::number() const
{
    return static_cast<float>(json_number_value(json.get()));
}

bool Answer::flag() const
{
    return type() == JSON_TRUE;
}

std::string Answer::text() const
{
    if (type() == JSON_INTEGER || type() == JSON_REAL)
        return format("%.10g", json_number_value(json.get()));
    return type() == JSON_STRING ? json_string_value(json.get()) : "";
}

static std::array<const char *, MOST_WORDS> spell(const Words &words)
{
    std::array<const char *, MOST_WORDS> texts{};
    for (size_t i = 0; i < words.size(); i++)
        texts.at(i) = words[i].empty() ? nullptr : words[i].c_str();
    return texts;
}

Answer ask(Ui &ui, const Words &words)
{
    return Answer(studio_ask(ui.app, spell(words).data()));
}

bool order(Ui &ui, const Words &words)
{
    return studio_order(ui.app, spell(words).data(), false);
}

bool order_aloud(Ui &ui, const Words &words)
{
    return studio_order(ui.app, spell(words).data(), true);
}

void order_dragged(Ui &ui, const Words &words)
{
    const int64_t before = studio_last_step(ui.app);
    if (!order(ui, words) || studio_last_step(ui.app) == before)
        return;
    if (before == ui.drag_step)
        studio_join_steps(ui.app);
    ui.drag_step = studio_last_step(ui.app);
}

std::string format(const char *pattern, ...)
{
    std::array<char, 1024> text{};
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(text.data(), text.size(), pattern, arguments);
    va_end(arguments);
    return text.data();
}

std::string word(double number)
{
    return format("%.9g", number);
}

std::string node_word(int32_t node)
{
    return node == LOPE_NONE ? "/" : format("#%d", node);
}

std::string node_name(const Ui &ui, int32_t node)
{
    const char *const name =
        lope_skeleton_name(lope_asset_skeleton(lope_console_asset(ui.app->console)), node);
    return node == LOPE_NONE ? "Model" : name && *name ? name : node_word(node);
}

std::string title_of(std::string name)
{
    for (char &letter : name)
        letter = letter == '_' || letter == '.' ? ' ' : letter;
    if (!name.empty())
        name[0] = static_cast<char>(toupper(static_cast<unsigned char>(name[0])));
    return name;
}

std::string file_name(const char *path)
{
    const char *const slash = path ? strrchr(path, '/') : nullptr;
    return slash && slash[1] ? slash + 1 : path ? path : "";
}
